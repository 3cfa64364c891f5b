"""The model's part of a turn: the tool loop, and the checks on all that it writes and says."""
