"""Range notation to sets of two-card hands. No numpy here: the chat reads ranges too."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from lyra.errors import LyraError
from lyra.poker.cards import DECK, RANKS, SUITS, plain_suits
from lyra.resources import DATA

Combo = tuple[str, str]

LONGEST_RANGE = 40_000  # characters: every combo with a long weight fits
HAND_ORDER_FILE = DATA / "equity" / "hand-order.txt"

_ANY_HAND = frozenset("random any any2 atc all xx * ?? ????".split())
_RANK = "[2-9tjqka]"
_CLASS = rf"({_RANK})({_RANK})([so]?)"
_SHARE = r"(\d+(?:\.\d+)?|\.\d+)"
_CARD = rf"(?:10|{_RANK}|\?)[cdhs?x]"
_SPACED_HAND = re.compile(rf"(?<![^\s,;\]])({_CARD})(?<!x)[\s,]+({_CARD})(?<!x)(?![^\s,;:\[])", re.IGNORECASE)
_LOOSE_SIGNS = re.compile(r" (?=[-:+%])|(?<=:) |(?<=-) (?=\w)|\btop ?(?=[\d.])", re.IGNORECASE)
_BRACKETS = re.compile(rf"\[{_SHARE}\]([^\[\]]*)\[/{_SHARE}?\]")
_TYPOGRAPHY = str.maketrans("–—−;\ufeff", "---, ")


def split_range(text: str) -> list[str]:
    """A range's tokens, each perhaps with its weight after a colon."""
    if len(text) > LONGEST_RANGE:
        raise LyraError(f"a range is at most {LONGEST_RANGE:,} characters long")
    if not text.isascii() or ";" in text:
        text = plain_suits(text).translate(_TYPOGRAPHY)
    text = _LOOSE_SIGNS.sub("", " ".join(text.split()))
    if "[" in text:  # Flopzilla and GTO+: [50]AA,KK[/50]
        text = _BRACKETS.sub(lambda part: "".join(f" {t}:{part[1]}% " for t in split_range(part[2])), text)
    return _SPACED_HAND.sub(r"\1\2", text).replace(",", " ").split()


def read_token(token: str) -> tuple[list[Combo], float]:
    """The hands that one token names, and their weight."""
    hands, colon, weight = token.lower().partition(":")
    combos = _top_share(hands) if "%" in hands else _named(hands.replace("10", "t"))
    if not combos:
        raise LyraError(
            f"cannot read {token[:40]!r} as a hand or range: write it like AhKh, AKs, TT+, A5s-A2s or 25%"
        )
    if not (possible := [(first, second) for first, second in combos if first != second]):
        raise LyraError(f"{combos[0][0]} appears twice in {token!r}")
    return possible, _weight(weight, token) if colon else 1.0


def hand_notation(cards: Sequence[str], suited: bool | None = None) -> str:
    """A hand from a record, in range notation: "AhKd", "AhK?", "AKs", "QQ"."""
    ranks, suits = ("".join(card[part] for card in cards) for part in (0, 1))
    if len(cards) != 2 or (suits != "??" and not (suited and "?" in suits)) or ranks == "??":
        return "".join(cards)
    if suits != "??":
        return "".join(rank + suits.strip("?") for rank in ranks)
    kind = "" if suited is None or ranks[0] == ranks[1] else "s" if suited else "o"
    return ranks.strip("?").ljust(2, "x") + kind


def class_combos(high: int, low: int, kind: str = "") -> list[Combo]:
    """The combos of two ranks: "s" suited, "o" offsuit, "" either."""
    return [
        (RANKS[high] + first, RANKS[low] + second)
        for first, second in product(SUITS, repeat=2)
        if (high != low or first > second) and kind != ("o" if first == second else "s")
    ]


def _weight(text: str, token: str) -> float:
    if found := re.fullmatch(rf"{_SHARE}(e-\d\d?)?(%?)", text):
        weight = float(found[1] + (found[2] or "")) / (100 if found[3] else 1)
        if weight <= 1:
            return weight
    raise LyraError(f"the weight in {token[:40]!r} must be from 0 to 1, or a percentage: AA:0.5 or AA:50%")


def _named(token: str) -> list[Combo]:
    if token in _ANY_HAND:
        return list(product(DECK, repeat=2))
    if found := re.fullmatch(rf"({_RANK}|[?x])([cdhs?x])({_RANK}|[?x])([cdhs?x])", token):
        return list(product(_cards(found[1], found[2]), _cards(found[3], found[4])))
    if found := re.fullmatch(rf"({_RANK})[x*]([so]?)", token):
        rank = _rank(found[1])
        others = [other for other in range(13) if other != rank or not found[2]]
        return [combo for other in others for combo in class_combos(rank, other, found[2])]
    if found := re.fullmatch(rf"{_CLASS}(?:([-+])|-{_CLASS})?", token):
        return [combo for high, low in _span(found) for combo in class_combos(high, low, found[3])]
    return []


def _span(found: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The rank pairs from a class to the end that "+", "-" or a second class gives."""
    low, high = sorted((_rank(found[1]), _rank(found[2])))
    pair = high == low
    if found[5]:
        end_low, end_high = sorted((_rank(found[5]), _rank(found[6])))
        if found[7] != found[3] or pair != (end_low == end_high):
            return
    else:
        end_low = {"+": 12 if pair else high - 1, "-": 0, None: low}[found[4]]
        end_high = end_low if pair else high
    same_gap = end_high - end_low == high - low
    if same_gap or end_high == high:
        for kicker in range(min(low, end_low), max(low, end_low) + 1):
            yield (kicker + high - low if same_gap else high), kicker


def _top_share(token: str) -> list[Combo]:
    """ "25%", or the band "10%-25%": the whole classes that come nearest to it."""
    if not (found := re.fullmatch(rf"(?:{_SHARE}%?-)?{_SHARE}%", token)):
        return []
    start, end = (float(share or 0) / 100 * 1326 for share in found.groups())
    if not start < end <= 1326:
        return []
    combos: list[Combo] = []
    passed = 0
    for each in _best_first():
        if start <= passed + len(each) / 2 <= end or not (start or passed):
            combos += each
        passed += len(each)
    return combos


@cache
def _best_first() -> list[list[Combo]]:
    return [_named(name.lower()) for name in HAND_ORDER_FILE.read_text(encoding="utf-8").split()]


def _rank(letter: str) -> int:
    return RANKS.index(letter.upper())


def _cards(rank: str, suit: str) -> list[str]:
    return [card for card in DECK if rank in (card[0].lower(), "?", "x") and suit in (card[1], "?", "x")]
