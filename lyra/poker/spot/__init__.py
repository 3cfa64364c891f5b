"""One hold'em spot in full: equity, the hand and its outs, the next card, and the price."""
