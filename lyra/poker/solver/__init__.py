"""Heads-up turn and river play, solved by discounted counterfactual regret minimisation."""
