"""A term is a word or phrase with its part in the grammar."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from lyra.language.amounts import Amount, Stakes
from lyra.language.cards import Cards
from lyra.language.hands.table import Seated

# fmt: off
Kind = Literal[
    "subject", "object", "owner", "person", "position", "count",  # who
    "street", "streets", "board", "run", "blank", "texture", "value", "stakes", "game", "setup",  # the deal
    "verb", "size", "hold", "show", "hit", "made", "result", "money", "scope",  # what happened
    "modal", "habit", "wish", "if", "suppose", "ask", "not", "belief", "range",  # what did not
    "earlier", "next", "correct", "watched",  # which hand, and whose
    "be", "get", "do", "link", "and", "but", "comma", "stop", "bracket", "article", "filler", "other",
]
# fmt: on

# Names for sets of terms that many rules ask about.
_GROUPS = {
    "break": "stop comma and but",
    "someone": "subject person position",
    "teller": "subject:hero|we|we_all object:hero owner:hero",
    "wager": "verb:bet|lead|pot|continue|raise|open|reraise|shove|check_raise|check_shove|limp_raise",
    "answer": "verb:call|pay|fold|muck|surrender|check_call|check_fold|limp_call|limp_fold",
    "predicate": "verb show hold result be get do hit setup",
}
_FEATURES = ("cards", "sure", "holding", "figure", "sum", "third_person", "past", "gerund")
_IRREGULAR_PASTS = (
    "made",
    "went",
    "led",
    "got",
    "had",
    "won",
    "lost",
    "took",
    "came",
    "threw",
    "laid",
    "paid",
)


class Person(NamedTuple):
    end: int
    seated: Seated
    role: str | None = None  # what the teller calls someone with no handle or look: "reg"


@dataclass
class Term:
    kind: Kind
    value: str = ""
    word: str = ""  # its first word
    last: str = ""  # its last word
    end: int = 0  # the index of the token just past it
    article: str = ""  # "a" or "the", where one leads the phrase that this term is in
    cards: Cards | None = None
    amount: Amount | None = None  # "99" has both readings until the grammar picks one
    stakes: Stakes | None = None
    person: Person | None = None
    bare: str | None = None  # "b33", as typed
    joined: bool = False
    instead_of: "Term | None" = None  # the 150 of "115, not 150"

    def __post_init__(self) -> None:
        self._tags = _word_tags(self.kind, self.value, self.word, self.last)
        if self.cards or self.amount:
            is_sure = self.cards is not None and self.cards.sure
            features = {
                "cards": self.cards,
                "sure": is_sure,
                "holding": self.cards and len(self.cards.cards) == 2,
                "figure": self.amount,
                "sum": self.amount and not is_sure,
            }
            self._tags |= {name for name, holds in features.items() if holds}

    def is_(self, pattern: str) -> bool:
        """Whether any part of a pattern fits: `link`, `link:to|for`, `'word`, a group or a feature."""
        return not self._tags.isdisjoint(_tags_in(pattern))


@lru_cache(maxsize=4096)
def _word_tags(kind: str, value: str, first: str, last: str) -> frozenset[str]:
    tags = {kind, f"{kind}:{value}", f"'{first}"}
    for word in (first, last):
        if word.endswith("s") and len(word) > 2:
            tags.add("third_person")
        elif word.endswith(("ed", "'d")) or word in _IRREGULAR_PASTS:
            tags.add("past")
        elif word.endswith("ing"):
            tags.add("gerund")
    return frozenset(tags)


EDGE = Term("stop")  # what lies before the first term and after the last


@cache
def _tags_in(pattern: str) -> frozenset[str]:
    tags: set[str] = set()
    for part in pattern.split():
        kind, _, values = part.partition(":")
        if part in _GROUPS:
            tags |= _tags_in(_GROUPS[part])
        elif part[0] == "'":
            tags.update(f"'{word}" for word in part[1:].split("|"))
        elif kind in (*get_args(Kind), *_FEATURES):
            tags.update([f"{kind}:{value}" for value in values.split("|")] if values else [kind])
        else:
            raise ValueError(f"{part} is no kind of term")
    return frozenset(tags)
