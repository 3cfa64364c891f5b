"""The game itself: cards, equity, strategy, the engine and the hand record."""
