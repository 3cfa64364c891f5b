"""What the clauses of a told hand say, before it is settled who "he" is or whose turn it was."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lyra.language.cards import Cards
from lyra.language.hands.table import Seated
from lyra.poker.hand import Position, Street


@dataclass(eq=False)
class Who:
    """One mention of a player, or of several. A clause with no subject has a mention of kind "unsaid"."""

    kind: str  # hero, we, we all, he, she, they, other, raiser, named, crowd, blinds, holder, unsaid
    seated: Seated = field(default_factory=Seated)
    role: str | None = None
    position: Position | None = None
    unsure_of_position: bool = False  # "I call a raise from the button" has two readings
    stack: int | None = None
    cards: Cards | None = None
    shown: bool = False
    cards_are_figures: bool = False  # "I have 88" may be chips
    stated_range: str | None = None
    count: int | None = None  # of a crowd
    follows: "Who | None" = None  # the subject before an unsaid one, in the same sentence
    corrects: bool = False

    @property
    def is_hero(self) -> bool:
        return self.kind in ("hero", "we", "we all")


class Size(NamedTuple):
    amount: int | None = None
    share: str | None = None  # "33%", "3bb", "3x"
    bare: str | None = None  # "b33"
    more: bool = False  # on top of the bet before


@dataclass(eq=False)
class Act:
    who: Who
    street: Street
    verb: str  # a meaning of the vocabulary's: "call", "shove", "check raise"
    form: Literal["plain", "third person", "past"] = "plain"
    size: Size | None = None
    raised_to: bool = False  # the size came after "to"
    answers: bool = False  # the clause names the bet that it answers: "calls the raise"
    faced: Size | None = None  # that bet's size
    faced_verb: str = "raise"
    against: Who | None = None
    street_told: bool = False
    corrects: bool = False


class Made(NamedTuple):
    who: Who
    category: int
    final: bool  # told of the finished hand


class Result(NamedTuple):
    who: Who
    outcome: str  # won, lost, chopped, or the weaker improved and missed


class Gain(NamedTuple):
    who: Who
    amount: int


Fact = Who | Act | Made | Result | Gain
