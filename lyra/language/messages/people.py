"""Finding people in a message: by handle, by description, or by pronoun."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lyra.language import looks
from lyra.language.hands.table import Seated
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.vocabulary import VOCABULARY, Tag
from lyra.language.tokens import Token, tokenize

PRONOUNS = {"he": "man", "his": "man", "him": "man", "she": "woman", "her": "woman"}
INDEFINITE = ("a", "an", "some", "another", "new", "different")
_ARTICLES = ("the", "this", "that", "a", "an", "some", "another", "one", "our")
_POSSESSIVES = ("his", "her", "their")
# Tagged words that can still be part of a description: "drunk guy", "tired old man".
_DESCRIPTIVE = (Tag.TRAIT, Tag.GOODS, Tag.TILT, Tag.TIRED, Tag.ANXIOUS, Tag.DIFFERENT)


class Mention(NamedTuple):
    name: str | None = None
    descriptor: str | None = None  # with its article: "a man in a hat" is someone new
    seat: int | None = None
    pronoun: str | None = None  # "man", "woman", or "" for "villain" and "this guy"
    known: bool = False  # met tonight


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(name))


def read_handle(tokens: Sequence[Token], at: int, met: Sequence[Seated]) -> tuple[Mention, int] | None:
    """The longest handle of someone met tonight that starts here."""
    spelt = [(_words(person.name), person.name) for person in met if person.name]
    fits = [
        (len(words), name)
        for words, name in spelt
        if tuple(t.word for t in tokens[at : at + len(words)]) == words
    ]
    if fits and (best := max(fits))[0]:
        return Mention(name=best[1], known=True), at + best[0]
    return None


def read_description(
    text: str, tokens: Sequence[Token], at: int, *, after_name: bool
) -> tuple[Mention, int] | None:
    """A phrase around a word for a person: "the old guy in the red cap", "pink hoodie lady"."""
    first = at + (tokens[at].word in _ARTICLES)
    noun = first
    while noun < min(len(tokens), first + 5) and _describes(tokens, noun):
        noun += 1
    nouns = [index for index in range(first, min(noun + 1, len(tokens))) if tokens[index].word in looks.NOUNS]
    if not nouns:
        return None
    noun = nouns[0]
    while noun + 1 in nouns:  # "old man reg"
        noun += 1
    strange = [t for t in tokens[first:noun] if not looks.is_look_word(t.word) and t.word not in looks.NOUNS]
    if (
        first == at
        and strange
        and (len(strange) > 2 or (after_name and noun - first > 1 and strange[0] is tokens[at]))
    ):
        return None  # the end of a list of names: "kev shonda hoodie guy"
    end = _end_of_outfit(tokens, noun + 1)
    if end - first > 1 or tokens[at].word in INDEFINITE:
        return Mention(descriptor=text[tokens[at].start : tokens[end - 1].end]), end
    if first > at and tokens[at].word not in ("this", "that"):
        return Mention(descriptor=text[tokens[at].start : tokens[noun].end]), end
    if first > at or tokens[noun].word in ("villain", "guy", "someone", "somebody", "unknown", "lady", "kid"):
        return Mention(pronoun="") if first > at or tokens[noun].word == "villain" else Mention(
            descriptor=tokens[noun].text
        ), end
    return None


def read_bare_look(
    text: str, tokens: Sequence[Token], at: int, met: Sequence[Seated]
) -> tuple[Mention, int] | None:
    """A look that stands for its wearer: "Rolex", "red cap", "the mullet"."""
    tonight = {word for person in met if person.descriptor for word in _words(person.descriptor)}

    def is_thing(word: str) -> bool:
        return looks.is_thing(word) or (word in tonight and word not in looks.NOUNS and _is_rare(word))

    end = first = at + (tokens[at].word == "the")
    while end < min(len(tokens), first + 4) and (
        is_thing(tokens[end].word) or looks.is_look_word(tokens[end].word)
    ):
        end += 1
    while end > first and not is_thing(tokens[end - 1].word):
        end -= 1
    if end == first:
        return None
    known = any(token.word in tonight for token in tokens[first:end])
    return Mention(descriptor=text[tokens[first].start : tokens[end - 1].end], known=known), end


def could_be_handle(token: Token) -> bool:
    return (
        token.word[0].isalpha()
        and token.word.replace("'", "").replace("_", "").isalnum()
        and len(token.word) < 25
    )


def _is_rare(word: str) -> bool:
    return len(word) > 3 and not is_everyday(word) and word not in ("with", "wearing")


def _describes(tokens: Sequence[Token], at: int) -> bool:
    word = tokens[at].word
    if looks.is_look_word(word) and word not in ("left", "right", "hand", "hands", "top", "same"):
        return True
    found = VOCABULARY.match(tokens, at)
    return word.isalpha() and word not in PRONOUNS and (not found or found[0] in _DESCRIPTIVE)


def _end_of_outfit(tokens: Sequence[Token], end: int) -> int:
    """Past each of "with the ink", "on his neck", "and a red cap" that follows."""
    start = end
    while end < len(tokens):
        if wearing := looks.WEARING.match(tokens, end):
            at = wearing[1]
        elif end > start and tokens[end].word in ("on", "and"):
            at = end + 1
        else:
            break
        while at < len(tokens) and tokens[at].word in (*_ARTICLES, *_POSSESSIVES, "all"):
            at += 1
        stop = _end_of_thing(tokens, at)
        words = [token.word for token in tokens[at:stop]]
        following = tokens[stop].word if stop < len(tokens) else ""
        if not wearing and not (words and looks.is_look_word(words[-1]) and following not in looks.NOUNS):
            # "with the headphones on"
            return end + (tokens[end].word == "on" and at == end + 1 and following not in ("my", "tilt"))
        if not words:
            break
        end = stop
    return end


def _end_of_thing(tokens: Sequence[Token], at: int) -> int:
    end = at
    while end < min(len(tokens), at + 4) and tokens[end].word not in looks.NOUNS:
        word, previous = tokens[end].word, tokens[end - 1].word
        if (
            end > at
            and (looks.is_thing(previous) or previous in ("left", "right", "neck"))
            and not looks.is_thing(word)
        ):
            if word not in ("tank", "on") or previous != "oxygen":
                break
        elif end > at and word.endswith("ed") and not looks.is_look_word(word):
            break
        elif not (_describes(tokens, end) or (looks.is_look_word(word) and (end == at or word == "top"))):
            break
        end += 1
    return end
