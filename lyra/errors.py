"""The one error that users are meant to see."""


class LyraError(ValueError):
    """Bad input, or a condition that the user can mend. The message is one line that names the cause."""
