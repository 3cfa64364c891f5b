"""People as a teller points them out: by handle, by look or by seat."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lyra.language.amounts import read_amount
from lyra.language.cards import read_cards
from lyra.language.hands.table import Seated
from lyra.language.hands.vocabulary import VOCABULARY
from lyra.language.tokens import Token, tokenize

_PEOPLE = frozenset(
    """guy man dude kid lady woman girl gal gentleman gent fellow fella bloke chap lad geezer grandpa grandma
    player person bro boy mate friend buddy neighbor neighbour""".split()
)
# Ways of playing name someone within a hand, but are no look to know them by.
_TYPES = frozenset(
    """reg regular fish whale nit pro rec maniac donkey station grinder tourist drunk unknown limper caller
    crusher shark gambler shortstack shorty newbie omc lag tag punter v1 v2 v3 v4 villain1 villain2""".split()
)
_STYLES = frozenset(
    """tight loose aggressive aggro passive solid good bad decent competent splashy sticky nitty weak strong wild
    crazy spewy fishy new same fun recreational thinking winning losing tricky active random straightforward short
    big main super lone one first last best worst nice""".split()
)
_NO_HANDLE = frozenset(
    """dealer floor table hand pot game everything nothing something anyone card cards time here lol lmao omg ugh
    wow damn yes no yep nope sadly next later last first second guess once twice back up down off too all not
    monday tuesday wednesday thursday friday saturday sunday standard typical easy quick long huge tiny small
    showdown result preflop postflop you your money chips size sizing value range please thanks log record save
    be been do go no own same each every any most more less many much few several such where why how way
    today night action story spot point board runout plan idea thing stuff stack stacks bet line play which
    being having into onto through though yet ever soon already maybe perhaps almost half part end start
    note dark blind snap straight turbo mr sure one two three fml gg ffs bro man question hi hey""".split()
)
_LONGEST_LOOK = 4  # words on either side of the noun
_AFTER_A_NAME = ("verb", "show", "hold", "result", "position", "setup", "hit")


class Person(NamedTuple):
    end: int
    seated: Seated
    role: str | None = None  # what the teller calls someone with no handle or look: "reg"


def read_person(tokens: Sequence[Token], at: int, seated: Sequence[Seated]) -> Person | None:
    return _seat(tokens, at, seated) or _described(tokens, at, seated) or _stranger(tokens, at)


def read_handle(tokens: Sequence[Token], at: int, seated: Sequence[Seated]) -> Person | None:
    """A seated player's handle, whatever else the word may mean."""
    found = [
        Person(at + len(words), player)
        for player in seated
        if player.name and (words := _words(player.name)) == _words_at(tokens, at, len(words))
    ]
    return max(found, key=lambda person: person.end, default=None)


def acts_next(tokens: Sequence[Token], at: int) -> bool:
    """Whether a verb in the third person or the past comes next, as it does after a name."""
    for index in range(at, min(at + 3, len(tokens))):
        (kind, _), _ = VOCABULARY.match(tokens, index) or (("other", ""), 0)
        if kind in _AFTER_A_NAME and kind != "position":
            return tokens[index].word.endswith(("s", "ed")) or tokens[index].word in ("had", "made", "bet")
        if kind != "filler" and not tokens[index].word.endswith("ly"):
            return False
    return False


@lru_cache(maxsize=256)
def _words(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(text))


def _words_at(tokens: Sequence[Token], at: int, count: int) -> tuple[str, ...]:
    return tuple(token.word for token in tokens[at : at + count])


def _is_plain(tokens: Sequence[Token], at: int) -> bool:
    """Whether this word has no part in the grammar."""
    return at < len(tokens) and tokens[at].word.isalpha() and not VOCABULARY.match(tokens, at)


def _seat(tokens: Sequence[Token], at: int, seated: Sequence[Seated]) -> Person | None:
    word = tokens[at].word
    if word == "seat" and (number := read_amount(tokens[at + 1 : at + 2], 0)) and number.value in range(1, 11):
        seat, end = int(number.value), at + 2
    elif word[0] == "s" and word[1:] in map(str, range(1, 11)):
        seat, end = int(word[1:]), at + 1
    else:
        return None
    return Person(end, next((player for player in seated if player.seat == seat), Seated(seat=seat)))


def _described(tokens: Sequence[Token], at: int, seated: Sequence[Seated]) -> Person | None:
    """Someone by look or type: "old guy with a hearing aid", "tight reg", or a word of a seated player's look."""
    noun = at
    while noun < len(tokens) and tokens[noun].word not in _PEOPLE | _TYPES:
        if noun == at + _LONGEST_LOOK or not _is_plain(tokens, noun) or read_amount(tokens, noun):
            return _by_known_look(tokens, at, seated)
        noun += 1
    if noun == len(tokens):
        return None
    while noun + 1 < len(tokens) and tokens[noun + 1].word in _PEOPLE | _TYPES and noun < at + _LONGEST_LOOK:
        noun += 1
    end = _end_of_look(tokens, noun + 1)
    look = {word for word in _words_at(tokens, at, end - at) if _is_telling(word)}
    if not look:
        if tokens[noun].text.isupper() and tokens[noun].word.isalpha():  # TAG is a person
            return Person(end, Seated(name=tokens[noun].text))
        return Person(end, Seated(), tokens[noun].word if tokens[noun].word in _TYPES else None)
    known = [player for player in seated if look <= set(_words(player.descriptor or ""))]
    descriptor = " ".join(token.text for token in tokens[at:end])
    return Person(end, known[0] if len(known) == 1 else Seated(descriptor=descriptor))


def _is_telling(word: str) -> bool:
    return word not in _PEOPLE | _TYPES | _STYLES | _NO_HANDLE and word not in ("with", "in", "a", "an", "the", "w")


def _end_of_look(tokens: Sequence[Token], at: int) -> int:
    if _words_at(tokens, at, 1) not in (("with",), ("in",), ("wearing",)):
        return at
    start = end = at + 1 + (_words_at(tokens, at + 1, 1) in (("a",), ("an",), ("the",)))
    while end < start + _LONGEST_LOOK and _is_plain(tokens, end) and not tokens[end].word.endswith("ly"):
        if read_cards(tokens, end) or read_amount(tokens, end) or tokens[end].word == "seat":
            break
        end += 1
    return end if any(_is_telling(token.word) for token in tokens[start:end]) else at


def _by_known_look(tokens: Sequence[Token], at: int, seated: Sequence[Seated]) -> Person | None:
    word = tokens[at].word
    known = [player for player in seated if word in _words(player.descriptor or "")]
    if len(known) != 1 or not _is_telling(word):
        return None
    end = at + 1
    while _is_plain(tokens, end) and tokens[end].word in _words(known[0].descriptor or ""):
        end += 1
    return Person(end, known[0])


def _stranger(tokens: Sequence[Token], at: int) -> Person | None:
    """A handle that is not at the table: an unknown word that acts, or that a bet comes from."""
    token = tokens[at]
    if token.word in ("mr", "mrs", "big") and _is_plain(tokens, at + 1) and acts_next(tokens, at + 2):
        return Person(at + 2, Seated(name=f"{token.text} {tokens[at + 1].text}"))
    if not token.word[0].isalpha() or token.word in _NO_HANDLE | _STYLES or token.word.endswith("ing"):
        return None
    end = at + 1
    while end < len(tokens) and end < at + 3 and tokens[end].joined and tokens[end].text.istitle():
        end += 1
    before = tokens[at - 1].word if at else "."
    if before in ("i", "he", "she", "we", "they", "a", "an", "my", "his", "her", "is", "was"):
        return None
    if token.text[0].isupper():
        (kind, _), _ = VOCABULARY.match(tokens, end) or (("other", ""), 0)
        is_named = kind in _AFTER_A_NAME or _words_at(tokens, end, 1) in (("'s",), ("(",))
        is_named = is_named or acts_next(tokens, end) or before in ("vs", "against", "from", "by")
    else:
        is_named = acts_next(tokens, end) and not _is_plain(tokens, at - 1 if at else len(tokens))
    name = "-".join(part.text.removesuffix("'s").removesuffix("’s") for part in tokens[at:end])
    if not is_named:
        return None
    return Person(end, Seated(), name.lower()) if before == "the" else Person(end, Seated(name=name))
