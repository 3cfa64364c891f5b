"""Finding people in a message: by handle, by description, or by pronoun."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lyra.language import looks
from lyra.language.everyday import is_everyday
from lyra.language.hands.table import Seated
from lyra.language.lexicon import word_at
from lyra.language.messages import words
from lyra.language.messages.vocabulary import VOCABULARY, Tag, tags
from lyra.language.tokens import Token, tokenize

PRONOUNS = {"he": "man", "his": "man", "him": "man", "she": "woman", "her": "woman"}
_ARTICLES = ("the", "this", "that", "a", "an", "some", "another", "one", "our")
_POSSESSIVES = ("his", "her", "their")
# Alone, "man" and "dude" are exclamations; these are people.
_BARE_NOUNS = ("guy", "unknown", "lady", "kid")
# Tagged words that can still be part of a description: "drunk guy", "tired old man".
_DESCRIPTIVE = tags("TRAIT GOODS TILT TIRED ANXIOUS DIFFERENT MOMENT GAMBLING")
_INTENSIFIERS = ("really", "very", "super", "total", "massive", "actual", "proper", "real")
# Words for looks that mean something else before a noun, and things that need no wearer.
_MISLEADING = ("left", "right", "hand", "hands", "top", "same", "watch")
_NOT_WORN = ("top", "bag", "jacket", "coat", "purse", "backpack", "suit", "tie", "kit", "ring")
_LONGEST = 4  # words, before the noun or in one thing worn


class Mention(NamedTuple):
    name: str | None = None
    descriptor: str | None = None  # with its article: "a man in a hat" is someone new
    seat: int | None = None
    pronoun: str | None = None  # "man", "woman", or "" for "villain" and "this guy"
    known: bool = False  # met tonight


Found = tuple[Mention, int]  # and the index just past it


@lru_cache(maxsize=1024)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(name))


def could_be_handle(token: Token) -> bool:
    return token.word[0].isalpha() and token.word.replace("'", "").isalnum() and len(token.word) < 25


def read_handle(tokens: Sequence[Token], at: int, met: Sequence[Seated]) -> Found | None:
    """The longest handle of someone met tonight that starts here. "Sal" will do for Big Sal, "a j" for AJ."""
    fits = []
    for name in filter(None, (person.name for person in met)):
        whole = _words_of(name)
        short = whole[1:] if whole and whole[0] in words.NICKNAMES else ()
        fits += [
            (len(spelt), spelt is whole, name)
            for spelt in (whole, short, tuple(name.lower()) if len(name) == 2 and name.isupper() else ())
            if spelt and spelt == tuple(token.word for token in tokens[at : at + len(spelt)])
        ]
    if not fits:
        return None
    length, _, name = max(fits)
    return Mention(name=name, known=True), at + length


def read_description(text: str, tokens: Sequence[Token], at: int, *, after_name: bool) -> Found | None:
    """A phrase around a word for a person: "the old guy in the red cap", "pink hoodie lady"."""
    first = at + (tokens[at].word in _ARTICLES)
    noun = _find_noun(tokens, first)
    if noun is None:
        end = _end_of_wearer(tokens, at, first)
        return (Mention(descriptor=text[tokens[at].start : tokens[end - 1].end]), end) if end else None
    if first == at and not _needs_no_article(tokens[at : noun + 1], after_name=after_name):
        return None
    while word_at(tokens, noun + 1) in looks.NOUNS:  # "old man reg"
        noun += 1
    worn = looks.is_thing(word_at(tokens, noun + 1)) and word_at(tokens, noun + 1) not in _MISLEADING
    end = _end_of_outfit(tokens, noun + 1 + worn)  # worn: "old man glasses"
    if end - first == 1 and (tokens[at].word in ("this", "that") or tokens[noun].word == "villain"):
        return Mention(pronoun=""), end
    if end - at == 1 and tokens[at].word not in _BARE_NOUNS:
        return None
    return Mention(descriptor=text[tokens[at].start : tokens[end - 1].end]), end


def _find_noun(tokens: Sequence[Token], first: int) -> int | None:
    for at in range(first, first + _LONGEST + 1):
        if word_at(tokens, at) in looks.NOUNS:
            return at
        if not _describes(tokens, at):
            break
    return None


def _needs_no_article(phrase: Sequence[Token], *, after_name: bool) -> bool:
    """Not FISH, which is a handle, nor the end of a list: "kev shonda hoodie guy"."""
    *before, noun = phrase
    strange = [token for token in before if not looks.is_look_word(token.word)]
    listed = len(strange) > 2 or (after_name and len(before) > 1 and strange[:1] == before[:1])
    return not listed and not (noun.text.isupper() and noun.word in looks.TYPES)


def _end_of_wearer(tokens: Sequence[Token], at: int, first: int) -> int | None:
    """Whoever wears something is a person: "one with a goatee", "our silent friend in the flannel"."""
    for start in range(first + (tokens[at].word != "one"), first + 3 if first > at else 0):
        if start > first and not (
            _describes(tokens, start - 1) or word_at(tokens, start - 1) in ("one", "friend")
        ):
            break
        end = _end_of_outfit(tokens, start)
        worn = {token.word for token in tokens[start:end] if looks.is_thing(token.word)}
        if word_at(tokens, end) not in looks.NOUNS and (
            worn - set(_NOT_WORN) or (worn and tokens[start - 1].word == "one")
        ):
            return end
    return None


def read_bare_look(text: str, tokens: Sequence[Token], at: int, met: Sequence[Seated]) -> Found | None:
    """A look that stands for its wearer: "Rolex", "red cap", "the mullet"."""
    tonight = _telling_words(tuple(person.descriptor for person in met if person.descriptor))
    first = end = at + (tokens[at].word == "the")
    for index, token in enumerate(tokens[first : first + _LONGEST], first):
        if token.word in tonight or (looks.is_thing(token.word) and token.word not in _MISLEADING):
            end = index + 1
        elif not looks.is_look_word(token.word):
            break
    if end == first:
        return None
    known = any(token.word in tonight for token in tokens[first:end])
    return Mention(descriptor=text[tokens[first].start : tokens[end - 1].end], known=known), end


@lru_cache(maxsize=64)
def _telling_words(descriptors: tuple[str, ...]) -> frozenset[str]:
    """The words of tonight's descriptions that could stand alone."""
    return frozenset(
        token.word
        for descriptor in descriptors
        for token in tokenize(descriptor)
        if token.word not in (*_MISLEADING, *looks.NOUNS)
        and not VOCABULARY.match([token], 0)
        and (
            looks.is_thing(token.word)
            or (token.word in looks.read_look(descriptor).things and not is_everyday(token.word))
        )
    )


def _describes(tokens: Sequence[Token], at: int) -> bool:
    word = word_at(tokens, at)
    if word in _INTENSIFIERS or (looks.is_look_word(word) and word not in _MISLEADING):
        return True
    if not word.isalpha() or word in PRONOUNS:
        return False
    found = VOCABULARY.match(tokens, at)
    hyphenated = any(token.joined for token in tokens[at : at + 2])  # "hi-vis"
    return not found or found[0] in _DESCRIPTIVE or (hyphenated and found[0] not in (Tag.PLAY, Tag.ACT))


def _end_of_outfit(tokens: Sequence[Token], start: int) -> int:
    """Past each of "with the ink", "on his neck" and "and a red cap" that follows."""
    end = start
    while (wearing := looks.WEARING.match(tokens, end)) or (
        end > start and word_at(tokens, end) in ("on", "and")
    ):
        at = wearing[1] if wearing else end + 1
        while word_at(tokens, at) in (*_ARTICLES, *_POSSESSIVES, "all"):
            at += 1
        stop = _end_of_thing(tokens, at)
        more_of_the_same = (
            looks.is_look_word(tokens[stop - 1].word) and word_at(tokens, stop) not in looks.NOUNS
        )
        if stop == at or not (wearing or more_of_the_same):
            dangling = (
                tokens[end].word == "on" and at == end + 1 and word_at(tokens, at) not in ("my", "tilt")
            )
            return end + (dangling and end > start)  # "with the headphones on"
        end = stop
    return end


def _end_of_thing(tokens: Sequence[Token], at: int) -> int:
    end = at
    while end - at < _LONGEST and (word := word_at(tokens, end)) not in looks.NOUNS:
        known = looks.is_look_word(word)
        if end == at:
            goes_on = known or _describes(tokens, end)
        elif looks.ends_a_thing(tokens[end - 1].word):
            goes_on = (looks.is_thing(word) and word != "watch") or word in ("sleeve", "sleeves")
        else:  # a word in -ed is the verb that follows
            goes_on = looks.is_thing(word) or (_describes(tokens, end) and (known or not word.endswith("ed")))
        if not goes_on:
            break
        end += 1
    return end
