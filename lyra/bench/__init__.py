"""Benchmarks of Lyra, and of how models play poker."""
