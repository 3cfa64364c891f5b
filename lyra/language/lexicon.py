"""Phrases to meanings. A new phrasing costs one entry in a lexicon."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Generic, TypeVar

from lyra.language.tokens import Token

Meaning = TypeVar("Meaning")


class Lexicon(Generic[Meaning]):
    """Each meaning has phrases, set apart by commas or line ends, in the tokenizer's plain words.

    `a|b` is either word, and a word that ends in `?` may be left out: "top|topped it? up|off".
    """

    def __init__(self, entries: Mapping[Meaning, str]) -> None:
        self._entries = entries

    @cached_property
    def _phrases(self) -> dict[tuple[str, ...], Meaning]:
        return {words: meaning for meaning, listed in self._entries.items() for words in expand(listed)}

    @cached_property
    def _longest(self) -> dict[str, int]:
        return {words[0]: len(words) for words in sorted(self._phrases, key=len)}

    def match(self, tokens: Sequence[Token], at: int) -> tuple[Meaning, int] | None:
        """The meaning of the longest phrase that starts at tokens[at], and the index just past it."""
        if at >= len(tokens):
            return None
        words = tuple(token.word for token in tokens[at : at + self._longest.get(tokens[at].word, 0)])
        for length in range(len(words), 0, -1):
            if words[:length] in self._phrases:
                return self._phrases[words[:length]], at + length
        return None


def expand(listed: str) -> Iterator[tuple[str, ...]]:
    """Every phrase that an entry stands for."""
    for phrase in filter(str.strip, re.split(r"[,\n]", listed)):
        slots = [slot.removesuffix("?").split("|") + [""] * slot.endswith("?") for slot in phrase.split()]
        for words in product(*slots):
            yield tuple(filter(None, words)) if "" in words else words


def word_at(tokens: Sequence[Token], at: int) -> str:
    """The word at an index, or nothing past the end."""
    return tokens[at].word if at < len(tokens) else ""
