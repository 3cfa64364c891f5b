"""PokerBench: single decisions, graded against the answers of solvers."""
