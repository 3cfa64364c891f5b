"""Hand histories in and out: PHH, PokerStars text, Open Hand History and forum text."""
