"""What a figure is, by its shape and its neighbours: money, stakes, cards, a seat, a time or a mere count."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from lyra.language.amounts import NUMBER_WORDS, Amount, Stakes, read_amount, read_stakes
from lyra.language.cards import read_cards
from lyra.language.lexicon import Lexicon, word_at
from lyra.language.messages.vocabulary import VOCABULARY, Tag
from lyra.language.tokens import Token

# What makes the number before it something other than money. A duration is in minutes.
_MEASURES: Lexicon[int | Tag] = Lexicon(
    {
        1: "min|mins|minute|minutes",
        60: "hour|hours|hr|hrs",
        Tag.CLOCK: "am|pm|oclock|o'clock, a|p . m, in the morning|evening|afternoon, at night",
        Tag.WAITING: "on the list|waitlist|board, in line, in the queue, people|names? ahead of me",
        Tag.COUNT: """
            people|players|guys|unknowns|strangers|names|others|handed|way|ways|callers|limpers
            of us|them, hands|pots|orbits|outs
            tables|seats|times|streets|days|weeks|months|years|nights|sessions|miles|degrees|seconds|beers|drinks
            coffees|racks|points|kids|bullets|barrels|buyins|bis|pair|high|max, buy ins
            more players|people|hands|orbits|hours|minutes|orbit|hand
        """,
        Tag.AMOUNT: "am i",
    }
)
_CLOCK = re.compile(r"\d{1,2}:\d\d(am|pm|a|p|ish)?|\d{1,2}(\.?\d\d)?(am|pm)|midnight|noon")
_DURATION = re.compile(r"(\d{1,3}(?:\.\d)?)(m|mins?|h|hrs?)")
_SEAT = re.compile(r"(?:s|seat)(10|[1-9])")
# Shorthand, and any verb of betting with a prefix: "x/r'd", "3bets", "overjams".
SHORTHAND = re.compile(
    r"([xlcb]/(r|rr|c|f|x|jam)|[345]b(et)?|[br]\d+%?|xr|cb)(s|ted|ting|ing|'d|'ed|'ing)?"
    r"|((over|under|min|open|check|snap|cold|out|mis)(jam|bet|call|rais|fold|limp|bluff|shov|play|valu)|isolat)\w{0,4}"
)
_HOMOPHONES = {"for": "four", "to": "two", "too": "two", "won": "one", "ate": "eight"}
_NUMBERED = {"seat": Tag.SEAT, "half": Tag.CLOCK, "quarter": Tag.CLOCK} | dict.fromkeys(
    ("table", "number", "#"), Tag.COUNT
)
# Only these are stakes without a slash: "seven eight" is not.
_USUAL_STAKES = {
    (1, 1),
    (1, 2),
    (1, 3),
    (2, 2),
    (2, 3),
    (2, 4),
    (2, 5),
    (3, 5),
    (5, 5),
    (5, 10),
    (10, 20),
    (10, 25),
    (25, 50),
}


class Reading(NamedTuple):
    tag: Tag
    end: int
    value: Any = None


def read_figure(tokens: Sequence[Token], at: int, *, cards_likely: bool) -> Reading | None:
    if shaped := _by_shape(tokens, at) or _misheard(tokens, at):
        return shaped
    cards = None if tokens[at].word == "a" else read_cards(tokens, at)
    if cards and len(cards.cards) < 2:
        cards = None
    amount = read_amount(tokens, at)
    thousands = cards and amount and amount.end == cards.end and tokens[amount.end - 1].word == "k"  # "two K"
    if cards and cards.sure and (cards_likely or not thousands):
        return Reading(Tag.CARDS, cards.end, cards)
    stakes = read_stakes(tokens, at)
    if stakes and word_at(tokens, stakes.end) in ("pot", "hour"):
        return Reading(Tag.COUNT, stakes.end + 1)
    if stakes and _are_stakes(tokens, at, stakes, amount):
        return Reading(Tag.STAKES, stakes.end, stakes)
    if amount:
        return _measured(tokens, amount)
    return Reading(Tag.CARDS, cards.end, cards) if cards and cards_likely else None


def _by_shape(tokens: Sequence[Token], at: int) -> Reading | None:
    word = tokens[at].word
    if _CLOCK.fullmatch(word):
        return Reading(Tag.CLOCK, at + 1 + (word_at(tokens, at + 1) in ("am", "pm")))
    if SHORTHAND.fullmatch(word):
        return Reading(Tag.PLAY, at + 1)
    if seat := _SEAT.fullmatch(word):
        return Reading(Tag.SEAT, at + 1, int(seat[1]))
    timed = _DURATION.fullmatch(word)
    if timed and not (timed[2] == "h" and read_cards(tokens, at + 1)):  # "10h 6d" is cards
        return Reading(Tag.DURATION, at + 1, round(float(timed[1]) * (60 if timed[2][0] == "h" else 1)))
    return _numbered(tokens, at) if word in _NUMBERED else None


def _misheard(tokens: Sequence[Token], at: int) -> Reading | None:
    """Dictation writes "up to for hundred". The second preposition can only be the number."""
    number = _HOMOPHONES.get(tokens[at].word)
    if not (
        number
        and at
        and tokens[at - 1].word in ("to", "for", "at", "with", "about")
        and word_at(tokens, at + 1) in NUMBER_WORDS
    ):
        return None
    heard = [tokens[at]._replace(word=number), *tokens[at + 1 : at + 12]]
    amount = read_amount(heard, 0)
    if amount is None or amount.end < 2:
        return None
    reading = _measured(heard, amount)
    return reading._replace(end=at + reading.end)


def _numbered(tokens: Sequence[Token], at: int) -> Reading | None:
    """In "seat 3", "table 12" and "half past nine", the number belongs to the word before it."""
    tag = _NUMBERED[tokens[at].word]
    after = at + 1 + (word_at(tokens, at + 1) in ("number", "#", "past", "to"))
    number = read_amount(tokens[after : after + 1], 0)
    if tag is Tag.SEAT and word_at(tokens, after + 1) in (
        "unknowns",
        "more",
        "new",
        "guys",
        "players",
        "people",
    ):
        return None  # "seat two more"
    if (
        number is None
        or number.currency
        or number.sign
        or not 1 <= number.value <= (10 if tag is Tag.SEAT else 99)
    ):
        return None
    return Reading(tag, after + 1, int(number.value) if tag is Tag.SEAT else None)


def _are_stakes(tokens: Sequence[Token], at: int, stakes: Stakes, amount: Amount | None) -> bool:
    measure = _MEASURES.match(tokens, stakes.end)
    if measure and isinstance(measure[0], int):
        return False
    if any("/" in token.word for token in tokens[at : stakes.end]):
        return True
    if (stakes.blinds[0] / 100, stakes.blinds[1] / 100) not in _USUAL_STAKES:
        return False
    if amount is None or amount.end < stakes.end:
        return True
    # "Five ten" is also 510, so it needs a word after it that goes with stakes.
    following = VOCABULARY.match(tokens, stakes.end)
    return (
        bool(following and following[0] in (Tag.GAME, Tag.TABLE, Tag.WAITING, Tag.AT))
        or word_at(tokens, stakes.end) == "with"
    )


def _measured(tokens: Sequence[Token], amount: Amount) -> Reading:
    end = amount.end
    if word_at(tokens, end) == "seat" and 1 <= amount.value <= 10 and not read_amount(tokens, end + 1):
        return Reading(Tag.SEAT, end + 1, int(amount.value))
    if (
        amount.value < 30 and word_at(tokens, end) == "past" and read_amount(tokens, end + 1)
    ):  # "ten past eleven"
        return Reading(Tag.CLOCK, end + 2)
    if not amount.currency and (measure := _MEASURES.match(tokens, end)) and measure[0] is not Tag.AMOUNT:
        unit, end = measure
        return (
            Reading(Tag.DURATION, end, round(amount.value * unit))
            if isinstance(unit, int)
            else Reading(unit, end, amount)
        )
    # Number words that make no one number ("three nine five") are not cut short to the first.
    while word_at(tokens, end) in NUMBER_WORDS and tokens[end - 1].word in NUMBER_WORDS:
        end += 1
    if end > amount.end:
        return Reading(Tag.GARBLED, end)
    return Reading(Tag.COUNT, end) if amount.unit in ("%", "x") else Reading(Tag.AMOUNT, end, amount)
