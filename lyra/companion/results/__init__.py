"""Results in the player's words: reading a question, and wording the figures."""
