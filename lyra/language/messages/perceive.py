"""A message to the facts that it tells. Pure: all that it knows of the night is in the Scene."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from lyra.language.hands.table import Seated, Table
from lyra.language.messages import inner, money, told
from lyra.language.messages.clauses import Clause, read_clauses
from lyra.language.messages.facts import (
    Fact,
    Lookup,
    Money,
    Observed,
    Ritual,
    Seating,
    SecondThought,
    Sitting,
    TableChange,
    ToldHand,
    Unclear,
)
from lyra.language.messages.lineup import find_lineup
from lyra.language.messages.lookups import read_lookups
from lyra.language.messages.people import Mention
from lyra.language.messages.reads import read_reads
from lyra.language.messages.roster import read_roster
from lyra.language.messages.sitting import read_sitting
from lyra.language.messages.terms import read_terms
from lyra.language.messages.vocabulary import HAND_TALK, Tag
from lyra.language.spots import read_spot
from lyra.language.tokens import tokenize
from lyra.poker.hand import Hand

Kind = TypeVar("Kind")
_POKER_TALK = (
    Tag.PLAY,
    Tag.CARDS,
    Tag.STAKES,
    Tag.WAITING,
    Tag.REBUY,
    Tag.BUY_IN,
    Tag.CASH_OUT,
    Tag.LINEUP,
    Tag.GATOR,
)
_POKER_WORDS = (
    "poker",
    "casino",
    "cardroom",
    "card room",
    "tilt",
    "tilted",
    "on tilt",
    "card dead",
    "flop",
    "preflop",
    "bankroll",
)


@dataclass(frozen=True)
class Scene:
    table: Table = field(default_factory=Table)
    met: tuple[Seated, ...] = ()  # tonight, seated or not
    last_hand: Hand | None = None
    hand_is_fresh: bool = False  # nothing has been saved since


@dataclass(frozen=True)
class Perception:
    text: str
    clauses: Sequence[Clause]
    facts: Sequence[Fact]  # in the order told

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    def first(self, kind: type[Kind]) -> Kind | None:
        return next(iter(self.all(kind)), None)

    @property
    def about_poker(self) -> bool:
        terms = [term for clause in self.clauses for term in clause.terms]
        return (
            any(
                isinstance(fact, (ToldHand, Observed, Money, Sitting, Seating, TableChange))
                for fact in self.facts
            )
            or any(lookup.topic != "mode" for lookup in self.all(Lookup))
            or any(term.tag in _POKER_TALK or term.words in _POKER_WORDS for term in terms)
            or sum(term.tag in (*HAND_TALK, Tag.ACT) for term in terms) > 1
        )


def perceive(text: str, scene: Scene | None = None) -> Perception:
    scene = scene or Scene()
    tokens = tokenize(text)
    clauses = read_clauses(text, tokens, read_terms(text, tokens, scene.met))
    return Perception(text, clauses, _read_facts(text, clauses, scene) if clauses else [])


def _read_facts(text: str, clauses: list[Clause], scene: Scene) -> list[Fact]:
    spot = read_spot(text)
    lookups: list[Fact] = [Lookup("spot", args=spot)] if spot else list(read_lookups(clauses))
    feeling = inner.read_feeling(clauses)
    closing: list[Fact] = [*filter(None, [feeling]), *lookups]

    # What follows "scar note:" is the note, and tells nothing else.
    if dictated := inner.read_dictated(text, clauses):
        index, ritual = dictated
        about = ritual.kind == "note" and [read for _, read in read_reads(text, clauses[index:], set())]
        closing = [*(about or [ritual]), *filter(None, [feeling])]
        clauses = clauses[:index]
        text = text[: clauses[-1].tokens[-1].end] if clauses else ""
    if not clauses:
        return closing

    hand = _read_hand(text, clauses, scene)
    thought = inner.read_second_thought(clauses)
    if thought and not (hand and hand.amends and thought.kind == "undo"):
        if thought.kind != "undo":
            return [thought]
        closing.insert(0, thought)
    facts = _read_clauses(text, clauses, hand)
    closing += filter(None, [money.read_limit(clauses), None if hand else inner.read_logistics(clauses)])
    undo = [fact for fact in closing if isinstance(fact, SecondThought)]
    return [*undo, *facts, *(fact for fact in closing if fact not in undo)] or _leftovers(clauses)


def _read_hand(text: str, clauses: list[Clause], scene: Scene) -> ToldHand | None:
    if scene.last_hand and (
        more := told.read_amendment(text, clauses, scene.table, scene.last_hand, fresh=scene.hand_is_fresh)
    ):
        return more
    return told.read_told(text, clauses, scene.table)


def _read_clauses(text: str, clauses: list[Clause], hand: ToldHand | None) -> list[Fact]:
    """Clause by clause. Inside a hand, money and people belong to the hand."""
    in_hand = told.hand_clauses(clauses) if hand else range(0)
    found: list[tuple[int, Fact]] = [(in_hand.start, hand)] if hand else []
    outside = [clause for index, clause in enumerate(clauses) if not hand or index < in_hand.start]
    sitting = read_sitting(text, outside)
    if sitting and (not hand or (sitting.arriving and sitting.buy_in)):
        found.append((-1, sitting))
    index = 0
    while index < len(clauses):
        clause, following = clauses[index], index + 1
        facts: list[Fact] = list(inner.read_switches(clause))
        if index not in in_hand:
            lineup = find_lineup(text, clauses, index)
            if lineup:
                moved = any("new table" in term.words for term in clause.terms)
                facts += [*[TableChange()] * moved, Seating(lineup[0])]
                following = lineup[1]
                found += [(inside, Seating(())) for inside in range(index + 1, following)]
            else:
                facts += read_roster(text, clauses, index)
        cash = money.read_money(clause, clauses[following] if following < len(clauses) else None)
        facts += [fact for fact in cash if not hand or _stands_apart(fact, clause, index, in_hand)]
        found += [(index, fact) for fact in facts]
        index = following
    taken = {index for index, fact in found if not isinstance(fact, Ritual)} | set(in_hand)
    taken -= {
        index
        for index, clause in enumerate(clauses)
        if index not in in_hand and isinstance(clause.subject, Mention) and clause.has(Tag.PLAY)
    }
    found += read_reads(text, clauses, taken)
    if not hand and not sitting:
        explained = {clauses[index].sentence for index, _ in found}
        found += [
            (i, unclear)
            for i, c in enumerate(clauses)
            if c.sentence not in explained and (unclear := money.unclear_money(c))
        ]
    ordered = [fact for _, fact in sorted(found, key=lambda item: item[0])]
    return [fact for fact in ordered if not (isinstance(fact, Seating) and not fact.people)]


def _stands_apart(fact: Fact, clause: Clause, index: int, in_hand: range) -> bool:
    """Whether money told beside a hand is the session's: "…he had aces. Rebought 300", "now I'm at 400"."""
    if not isinstance(fact, Money):
        return index >= in_hand.stop
    if fact.kind in ("rebuy", "add_on", "fill", "cash_out"):
        return fact.amount is not None or index >= in_hand.stop
    if fact.kind == "net":
        return clause.has(Tag.NOW) and index >= in_hand.stop
    stated = clause.has(Tag.NOW, Tag.STACK, Tag.STANDING, Tag.AT) and not clause.has(Tag.WAS)
    return index >= in_hand.stop and (stated or fact.kind == "bust")


def _leftovers(clauses: list[Clause]) -> list[Fact]:
    """A number alone, or poker that happened and that no reader could place."""
    terms = [term for clause in clauses for term in clause.terms]
    if [term.tag for term in terms] == [Tag.AMOUNT] and clauses[0].mood == "fact":
        return [Money("bare", terms[0].value)]
    return [
        Unclear(clause.text)
        for clause in clauses
        if clause.mood == "fact" and clause.has(Tag.CARDS) and clause.has(Tag.PLAY, Tag.ACT)
    ][:1]
