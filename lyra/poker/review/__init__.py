"""What a hand says about how it was played."""
