"""The parts of a spot told in a question: hands and ranges, the board, and the price."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from lyra.language.amounts import read_amount
from lyra.language.cards import Cards, read_cards
from lyra.language.lexicon import Lexicon
from lyra.language.tokens import Token
from lyra.poker.notation import hand_notation

Owner = Literal["hero", "villain"]

_MARKERS = Lexicon(
    {
        "hero": "i have|had|hold|held|got, i have got, i am holding, my hand|cards|range?, mine, hero has|had?",
        "villain": """he|she|they|villain|v|opponent|guy has|had|have|holds|shows|showed|tables|got|flips
            he|she 's got, his|her|their, villain|opponent 's?, put|putting him|her|them on""",
        "versus": "vs|v|against|beat|beats|beating|facing, up against, all in vs|against, compared? to",
        "with": "with|holding|has|have|had|does|do|is|for|of|about, equity|odds",
        "board": "on|board",
        "dead": "dead|exposed|burned|burnt cards?, folded|mucked|flashed",
        "preflop": "pre|preflop|pf|aipf, pre flop, before the flop",
        "flop": "flop",
        "turn": "turn",
        "river": "river",
        "or": "or|/",
        "and": "and",
    }
)
_FILLERS = frozenset(
    "a an the is was 's of comes came : = ( [ like say just only exactly range pocket either".split()
)
_SUBJECTS = dict.fromkeys(("i", "my"), "hero") | dict.fromkeys(("he", "she", "villain"), "villain")
_RANGES = Lexicon(
    {
        "random": "random hand|hands|cards|range?, any two|2 cards?, any hand, atc",
        "22+": "any pocket? pair",
        "Ax": "any ace",
        "Axs": "any suited ace, suited aces",
        "T9s-54s": "suited connectors",
        # What these mean depends on the board.
        "set": "set|sets",
        "trips": "trips",
        "two pair": "two|2 pair",
        "overpair": "overpair|overpairs, over pair",
        "top pair": "top pair",
        "straight": "straight",
        "flush": "flush",
        "flush draw": "flush draw|draws, flushdraw|fd",
        "straight draw": "straight draw|draws, oesd, open ender",
    }
)
_OPPONENTS = Lexicon({True: "random hands|players|opponents?, randoms|opponents|players|callers"})
_OR_BETTER = Lexicon({True: "or|and better|higher|up|above, plus"})
_BEFORE_AMOUNT = Lexicon(
    {
        "pot": "pot size? is|was|of|'s|has|at|=|:?, into|in a|the? pot? of?",
        "bet": """bet|bets|betting|leads|led|donks|fires|cbet|cbets|barrels|overbets|bluff|bluffing of|is|was|for|out?
            shove|shoves|shoved|jam|jams|jammed for|of?, all in for?, facing a?""",
        "raise": "raise|raises|raised|reraises|raising me|it? to?, makes|made it",
        "hand_id": "in|on|for hand #|number?",
        "to_call": "call|calling, to call is|:",
        "stack": "stack|stacks|effective|eff is|are|of|was|:?",
    }
)
_AFTER_AMOUNT = Lexicon(
    {
        "pot": "pot, in the? pot|middle, out there",
        "bet": "bet|shove|jam|into|cbet",
        "to_call": "more? to call|me",
        "stack": "behind|effective|eff|deep|stack|stacks|back|left",
    }
)
_POT_SHARES = Lexicon(
    {
        0.25: "quarter|1/4 of? the? pot",
        1 / 3: "third|1/3 of? the? pot",
        0.5: "half|1/2 of? the? pot",
        2 / 3: "two thirds of? the? pot, 2/3 of? the? pot",
        0.75: "three quarters of? the? pot, 3/4 of? the? pot",
        1.0: "pot size|sized bet, bets|bet the|full? pot, pots it, psb",
    }
)
_CLASS = r"(?:10|[2-9tjqka]){2}[so]?"
_WEIGHT = r":[\d.]+%?"
# Only what a plain hand cannot be: it has a plus, a span, a weight, a wild card or a percentage.
_NOTATION = re.compile(
    rf"(?:{_CLASS}(?:\+|-{_CLASS})(?:{_WEIGHT})?|\w{{2,6}}{_WEIGHT}|[tjqka]x[so]?|(?:[\d.]+%?-)?[\d.]+ ?%)(?!\w)",
    re.IGNORECASE,
)
_STREETS = ("preflop", "flop", "turn", "river")


@dataclass
class Spot:
    hands: list[tuple[Owner | None, list[str]]] = field(default_factory=list)
    board: list[str] = field(default_factory=list)  # cards, and what was said of their suits
    dead: list[str] = field(default_factory=list)
    amounts: dict[str, float] = field(default_factory=dict)
    street: str | None = None
    hand_id: int | None = None
    unread: int = 0  # words that were none of these
    says_odds: bool = False

    @property
    def hero(self) -> list[str] | None:
        owned = [hand for owner in ("hero", None) for whose, hand in self.hands if whose == owner]
        return owned[0] if owned else self.hands[0][1] if len(self.hands) > 1 else None

    @property
    def has_price(self) -> bool:
        return "bet_share" in self.amounts or ("pot" in self.amounts and len(self.amounts) > 1)

    def arguments(self) -> dict[str, Any]:
        told = {
            "hero": ",".join(self.hero or []),
            "villains": [",".join(hand) for _, hand in self.hands if hand is not self.hero],
            "board": " ".join(self.board),
            "dead": " ".join(self.dead),
            "street": self.street,
            "hand_id": self.hand_id,
            **(self.amounts if self.has_price else {}),
        }
        return {name: value for name, value in told.items() if value}


def read_told_spot(text: str, tokens: Sequence[Token]) -> Spot:
    reader, at = _Reader(text, tokens), 0
    while at < len(tokens):
        at = (
            reader.money(at)
            or reader.crowd(at)
            or reader.board(at)
            or reader.holding(at)
            or reader.marker(at)
        )
    reader.spot.says_odds = any(token.word == "odds" for token in tokens)
    return reader.spot


class _Reader:
    """Each method takes what it can at a token and returns where that ends, or None."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens, self.spot = text, tokens, Spot()
        self.last: str | None = "with"  # the marker just read, fillers aside; a question may open with a hand
        self.owner: Owner | None = None  # of the next hand
        self.subject: str | None = None  # whom the last pronoun meant
        self.after_hand = False  # nothing but "or" or "and" has come since the last hand
        self.in_range = False  # the last hand was called a range, or written as one
        self.versus = any(self._marker_at(at) in ("versus", "villain") for at in range(len(tokens)))

    def marker(self, at: int) -> int:
        word = self._word(at)
        kind, end = _MARKERS.match(self.tokens, at) or ("or" if word == "," else None, at + 1)
        self.in_range |= any(token.word in ("range", "put", "putting") for token in self.tokens[at:end])
        self.subject = _SUBJECTS.get(word, self.subject)
        if word in _FILLERS and (self.last or not kind):
            return at + 1
        if kind in ("hero", "villain", "versus"):
            self.owner = "hero" if kind == "hero" else "villain"
        elif word == "with" and self.subject == "villain":
            self.owner = "villain"  # "he shoves with a set"
        elif kind in _STREETS and not (self._cards_follow(end) and kind != "preflop"):
            self.spot.street = kind
        self.spot.unread += not kind and self.tokens[at].is_word
        self.after_hand &= kind in ("or", "and")
        self.last = kind
        return end

    def money(self, at: int) -> int | None:
        amounts = self.spot.amounts
        if share := _POT_SHARES.match(self.tokens, at):
            amounts["bet_share"] = share[0]
            return share[1]
        before = _BEFORE_AMOUNT.match(self.tokens, at)
        start = before[1] if before else at
        if not (amount := read_amount(self.tokens, start)):
            return None
        after = _AFTER_AMOUNT.match(self.tokens, amount.end)
        if after and after[0] == "pot" and not amount.unit and self._names_an_amount(amount.end):
            after = None  # "bets 50 pot is 100"
        label, value = after if after and not (before and after[0] == "bet") else before, float(amount.value)
        if not label or (not before and self.last in ("versus", "villain", "board") and label[0] == "stack"):
            return None
        if amount.unit in ("%", "x"):
            if label[0] not in ("bet", "pot"):
                return None
            amounts["bet_share"] = value / 100 if amount.unit == "%" else value
        elif label[0] == "hand_id":
            self.spot.hand_id = int(value)
        elif label[0] == "raise":
            self._raise_to(value)
        else:
            amounts[label[0]] = value
        self.last, self.after_hand = None, False
        return after[1] if after and self._word(amount.end) != "into" else amount.end

    def board(self, at: int) -> int | None:
        if self.last == "dead" and (dead := read_cards(self.tokens, at, 10)) and dead.sure:
            self.spot.dead += dead.cards
            return dead.end
        found = self._later_card(at) if self.spot.board else self._flop(at)
        if not found:
            return None
        self.spot.board += [*found.cards, *filter(None, [found.texture])]
        self.last, self.after_hand = "cards", False
        return found.end

    def _flop(self, at: int) -> Cards | None:
        named = self.last in ("board", "flop")
        found = read_cards(self.tokens, at, 3, expected=named)
        if not found or self._is_article(at):
            return None
        if len(found.cards) < 3:  # a board cut short is better refused than left out
            return found if named and found.sure and self.spot.hands and not self.owner else None
        unlisted = self.last == "hand" and len(self.spot.hands) > 1  # "AK vs QQ J 7 2"
        spaced = found.end - at > 2 and (unlisted or found.texture)
        return (
            found
            if named or (found.sure and (spaced or self._one_word(at)) and not self._is_omaha(found))
            else None
        )

    def _later_card(self, at: int) -> Cards | None:
        named = self.last in ("turn", "river")
        found = read_cards(self.tokens, at, 1, expected=named)
        if not found or self._is_article(at) or self._marker_at(found.end) == "versus":
            return None
        is_card = found.sure or len(self._word(at)) == 1 or "?" not in found.cards[0]
        follows = self.last == "cards" or (
            self.last in (None, "or", "and") and len(found.cards) == 1 and "?" not in found.cards[0]
        )
        return found if named or (follows and (is_card or self._word(at).isalpha())) else None

    def _is_article(self, at: int) -> bool:
        """ "on a J 7 2", but not "on A 7 2" or "on a 7 2"."""
        after = read_cards(self.tokens, at + 1, 3)
        if self.tokens[at].text != "a" or (after and self.tokens[at + 1].joined):
            return False
        return bool(self.spot.board) or not after or len(after.cards) > 2

    def crowd(self, at: int) -> int | None:
        """ "three random hands"."""
        count = read_amount(self.tokens, at) if self.last == "versus" else None
        if not count or not (found := _OPPONENTS.match(self.tokens, count.end)):
            return None
        self.spot.hands += [("villain", ["random"]) for _ in range(min(int(count.value), 20))]
        self.owner = self.last = None
        return found[1]

    def holding(self, at: int) -> int | None:
        expected = self.last in ("hero", "villain", "versus", "with") or (
            self.after_hand and self.last in ("or", "and", "hand")
        )
        if not (found := self._range(at, expected) or self._hand(at, expected)):
            return None
        written, end, is_range = found
        hands = self.spot.hands
        if self.after_hand and self._joins(written, is_range):
            hands[-1][1].append(written)
        elif not any(hand == [written] and whose == self.owner != None for whose, hand in hands[:1]):  # noqa: E711
            hands.append(
                (
                    self.owner or (hands[-1][0] if self.after_hand and hands[-1][0] == "villain" else None),
                    [written],
                )
            )
        self.in_range |= is_range
        self.owner, self.last, self.after_hand = None, "hand", True
        return end

    def _joins(self, written: str, is_range: bool) -> bool:
        """Whether a hand widens the one before it into a range, or is another player's."""
        whose, before = self.spot.hands[-1]
        if not self.versus or self.owner:
            return False  # "who's ahead, AK or QQ?"
        if self.last == "and":
            return written != "random" and (
                len(before) > 1 or (self.in_range and whose == "villain" and not is_range)
            )
        return True

    def _range(self, at: int, expected: bool) -> tuple[str, int, bool] | None:
        start = at + (self._word(at) == "top" and at + 1 < len(self.tokens))
        found = _NOTATION.match(self.text, self.tokens[start].start)
        if found and (
            "%" not in found[0] or ":" in found[0] or start > at or self.last in ("versus", "villain")
        ):
            end = next(
                (
                    after
                    for after in range(start, len(self.tokens))
                    if self.tokens[after].start >= found.end()
                ),
                len(self.tokens),
            )
            return found[0].replace(" ", "").rstrip("."), end, True
        if start > at and (share := read_amount(self.tokens, start)) and share.unit == "%":
            return f"{share.value}%", share.end, True
        named = _RANGES.match(self.tokens, at)
        if named and expected and (self.owner == "villain" or self.after_hand):
            return named[0], named[1], True
        return None

    def _hand(self, at: int, expected: bool) -> tuple[str, int, bool] | None:
        found = read_cards(self.tokens, at, 4)
        if not found or not self._is_omaha(found) or self.last is None:
            found = read_cards(self.tokens, at, 2)
        if (
            not found
            or len(found.cards) in (1, 3)
            or (self.last in ("board", "flop") and self._is_article(at))
        ):
            return None
        word, next_marker = self._word(at), self._marker_at(found.end)
        if not found.sure and not (word.isalpha() and len(word) > 3):
            closed = next_marker is not None or not self._word(found.end).isalnum()
            if not (next_marker == "versus" or (expected and (closed or word.isdigit()))):
                return None
        written = hand_notation(found.cards, found.suited)
        if better := _OR_BETTER.match(self.tokens, found.end):
            return written + "+", better[1], True
        return written, found.end, False

    def _is_omaha(self, found: Cards) -> bool:
        """Four cards are a hand where a hand is due, unless hold'em hands were named."""
        others = [written for _, hand in self.spot.hands for written in hand]
        typed = self.tokens[found.end - 1].text
        whole = len(typed) >= 4 and len(found.cards) >= 4 and self._one_word(found.end - 1) is not None
        named = any(token.word in ("plo", "omaha", "plo4") for token in self.tokens)
        return len(found.cards) >= 4 and all(len(other) >= 8 for other in others) and (whole or named)

    def _one_word(self, at: int) -> Cards | None:
        """Three or more cards typed as one word."""
        found = read_cards(self.tokens, at, 1)
        return found if found and len(found.cards) > 2 else None

    def _raise_to(self, total: float) -> None:
        amounts = self.spot.amounts
        if "bet" in amounts and "pot" in amounts and total > amounts["bet"]:
            amounts |= {
                "pot": amounts["pot"] + amounts["bet"],
                "to_call": total - amounts["bet"],
                "bet": total,
            }

    def _names_an_amount(self, at: int) -> bool:
        label = _BEFORE_AMOUNT.match(self.tokens, at)
        return bool(
            label
            and "pot" not in self.spot.amounts
            and read_amount(self.tokens, label[1])
            and not _AFTER_AMOUNT.match(self.tokens, label[1] + 1)
        )

    def _cards_follow(self, at: int) -> bool:
        while self._word(at) in _FILLERS and self.tokens[at].text != "A":
            at += 1
        return read_cards(self.tokens, at) is not None

    def _marker_at(self, at: int) -> str | None:
        return (_MARKERS.match(self.tokens, at) or (None,))[0]

    def _word(self, at: int) -> str:
        return self.tokens[at].word if at < len(self.tokens) else ""
