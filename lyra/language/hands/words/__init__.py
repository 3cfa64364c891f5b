"""Text to terms: the vocabulary, people, cards and figures, less what did not happen."""
