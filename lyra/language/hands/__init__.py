"""Hands told in words: tokens become terms, what did not happen is set aside, and the rest is played out."""
