"""Lyra's own strategy: the ranges she assumes, and what she would do."""
