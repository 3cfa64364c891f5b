"""Facts to a hand: who is who, whose turn it was, and how it ended."""
