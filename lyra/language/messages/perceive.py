"""A message to the facts that it tells. Pure: all that it knows of the night is in the Scene."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from lyra.language.hands.table import Seated, Table
from lyra.language.messages import facts, words
from lyra.language.messages.clauses import Clause, read_clauses
from lyra.language.messages.facts import Fact, ToldHand
from lyra.language.messages.feelings import read_feeling
from lyra.language.messages.lineup import read_lineup
from lyra.language.messages.logistics import read_logistics
from lyra.language.messages.lookups import read_lookups
from lyra.language.messages.money import read_money, unclear_money
from lyra.language.messages.moods import set_moods
from lyra.language.messages.naming import read_identity, read_naming, read_newcomer
from lyra.language.messages.reads import read_reads
from lyra.language.messages.rituals import read_dictated, read_switches
from lyra.language.messages.roster import changes_table, read_roster
from lyra.language.messages.second_thoughts import read_second_thought
from lyra.language.messages.sitting import read_sitting
from lyra.language.messages.spending import read_apart, read_limit
from lyra.language.messages.strays import adopt_stray
from lyra.language.messages.terms import Term, read_terms
from lyra.language.messages.told import hand_clauses, read_amendment, read_told
from lyra.language.messages.vocabulary import HAND_TALK, Tag, tags
from lyra.language.record_questions import asked_of_the_record
from lyra.language.spots import read_spot
from lyra.language.tokens import tokenize
from lyra.poker.hand import Hand

Kind = TypeVar("Kind")
Placed = tuple[int, Fact]  # with the index of its clause
_POKER_FACTS = (ToldHand, facts.Observed, facts.Money, facts.Sitting, facts.Seating, facts.TableChange)
_POKER_TALK = tags("PLAY CARDS STAKES WAITING REBUY BUY_IN CASH_OUT LINEUP GATOR")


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
    def terms(self) -> list[Term]:
        return [term for clause in self.clauses for term in clause.terms]

    @property
    def about_poker(self) -> bool:
        return (
            any(isinstance(fact, _POKER_FACTS) for fact in self.facts)
            or any(lookup.topic != "mode" for lookup in self.all(facts.Lookup))
            or any(term.tag in _POKER_TALK or term.words in words.POKER_ITSELF for term in self.terms)
            or sum(term.tag in (*HAND_TALK, Tag.ACT) for term in self.terms) > 1
        )


def perceive(text: str, scene: Scene | None = None) -> Perception:
    scene = scene or Scene()
    clauses = read_clauses(text, read_terms(text, tokenize(text), scene.met))
    set_moods(clauses)
    return Perception(text, clauses, _read_facts(text, clauses, scene) if clauses else [])


def _read_facts(text: str, clauses: list[Clause], scene: Scene) -> list[Fact]:
    feeling = read_feeling(clauses)
    if dictated := read_dictated(text, clauses):
        # What follows "scar note:" is the note, and tells nothing else.
        index, ritual = dictated
        reads: list[Fact] = (
            [read for _, read in read_reads(text, clauses[index:])] if ritual.kind == "note" else []
        )
        before = _read_events(text[: clauses[index].tokens[0].start], clauses[:index], scene) if index else []
        told = (
            read_told(text, clauses, scene.table) if ritual.kind == "note" and not (reads or before) else None
        )
        return [*before, *filter(None, [told]), *(reads or [ritual]), *filter(None, [feeling])]
    asked = asked_of_the_record(text)
    if asked in ("review", "hands"):  # in "review hand 99", 99 is no pair of nines
        return [facts.Lookup(asked)]
    events = _read_events(text, clauses, scene)
    if spot := _read_spot(text, clauses, events):
        lookups = [facts.Lookup("spot", args=spot)]
        events = [fact for fact in events if not _only_sets_the_spot(fact, bool({"hero", "pot"} & set(spot)))]
    else:
        lookups = [facts.Lookup(asked)] if asked else list(read_lookups(text, clauses))
    return [*events, *filter(None, [feeling]), *lookups] or list(_unplaced(clauses))


def _read_spot(text: str, clauses: list[Clause], events: list[Fact]) -> dict[str, Any] | None:
    asked = [clause for clause in clauses if clause.mood in ("question", "request")]
    if events and not asked and not any(clause.says(("equity", "odds", "outs")) for clause in clauses):
        return None
    # A question that sets two holdings against each other asks for equity, in whatever words.
    opposed = sum(len(c.all(Tag.CARDS)) for c in asked) > 1 and any(
        c.says(("against", "vs", "v")) for c in asked
    )
    return read_spot(text) or (read_spot(f"what's the equity of {text}") if opposed and not events else None)


def _only_sets_the_spot(fact: Fact, spot_is_whole: bool) -> bool:
    """In "he bets 50 into 100, what are my odds?", the bet is part of the question."""
    if isinstance(fact, ToldHand):
        return spot_is_whole and fact.hand.outcome is None and len(fact.hand.actions) < 3
    return isinstance(fact, facts.Observed | facts.Unclear)


def _read_events(text: str, clauses: list[Clause], scene: Scene) -> list[Fact]:
    last, fresh = scene.last_hand, scene.hand_is_fresh
    thought = read_second_thought(clauses)
    # "Sorry, 115 not 150" is about the hand only if nothing has been saved since.
    may_amend = fresh or thought is None or thought.kind != "amount"
    hand = read_amendment(text, clauses, scene.table, last, fresh=fresh) if last and may_amend else None
    if hand:
        thought = None  # "scratch that, I was on the button"
    elif thought and thought.kind in ("amount", "redo"):
        return [thought]
    hand = hand or read_told(text, clauses, scene.table)
    placed = sorted(_read_clauses(text, clauses, hand), key=lambda item: item[0])
    around = [read_limit(clauses), None if hand else read_logistics(clauses)]
    events = [fact for fact in [thought, *(fact for _, fact in placed), *around] if fact is not None]
    return events if hand else _with_strays(clauses, events)


def _with_strays(clauses: list[Clause], events: list[Fact]) -> list[Fact]:
    if len(clauses) == 1 and clauses[0].happened and [term.tag for term in clauses[0].terms] == [Tag.AMOUNT]:
        return events or [facts.Money("bare", clauses[0].terms[0].value)]
    if any(
        isinstance(fact, facts.Sitting | facts.Apart | facts.Limit | facts.Observed | facts.Placing)
        for fact in events
    ):
        return events
    stray = adopt_stray(clauses, events)
    if isinstance(stray, facts.Money):
        return [*(fact for fact in events if not isinstance(fact, facts.Unclear)), stray]
    return [*events, stray] if stray else events


def _read_clauses(text: str, clauses: list[Clause], hand: ToldHand | None) -> list[Placed]:
    """Clause by clause. Inside a hand, money and people belong to the hand."""
    in_hand = hand_clauses(clauses) if hand else range(0)
    found: list[Placed] = [(in_hand.start, hand)] if hand else []
    sitting = read_sitting(text, clauses[: in_hand.start] if hand else clauses)
    if sitting and (not hand or (sitting.arriving and sitting.buy_in)):
        found.append((-1, sitting))
    taken = set(in_hand)
    listed = range(0)  # the clauses of a line-up
    for index, clause in enumerate(clauses):
        found += [(index, ritual) for ritual in read_switches(clause)]
        if index in listed:
            continue
        told: list[Fact] = [
            fact
            for fact in _money_in(clauses, index)
            if not hand or _is_beside_the_hand(fact, clause, index >= in_hand.stop)
        ]
        if index not in in_hand and (lineup := read_lineup(text, clauses, index)):
            listed = range(index, lineup.end)
            moved = changes_table(clause) or any("new table" in term.words for term in clause.terms)
            told = [*[facts.TableChange()] * moved, facts.Seating(lineup.people)]
        elif index not in in_hand:
            who = (
                read_newcomer(text, clause)
                or read_naming(text, clauses, index)
                or read_identity(text, clauses, index)
            )
            # After a hand, "Went home" with no subject may be the teller.
            moves = read_roster(text, clauses, index) if not hand or clause.explicit else []
            told = [*([who] if who else moves), *told]
        # "Rebought, because I busted" tells things out of order.
        found += [
            (
                index - 2
                if clause.opener in ("because", "after", "since") and fact == facts.Money("bust")
                else index,
                fact,
            )
            for fact in told
        ]
        taken |= {*listed, *([index] if told and not clause.has(Tag.PLAY) else [])}
    # Around a hand, "he has kings" is still the hand; only what is said of someone beforehand is a read.
    reads = read_reads(text, clauses, taken)
    found += [
        (index, read)
        for index, read in reads
        if not hand or (read.who and read.who.pronoun is None and index < in_hand.start)
    ]
    if not (hand or sitting):
        explained = {clauses[max(index, 0)].sentence for index, _ in found}
        unread = [
            (index, unclear_money(clause))
            for index, clause in enumerate(clauses)
            if clause.sentence not in explained
        ]
        found += [(index, unclear) for index, unclear in unread if unclear]
    return found


def _money_in(clauses: list[Clause], index: int) -> list[Fact]:
    apart = read_apart(clauses, index)
    return [apart] if apart else list(read_money(clauses, index))


def _is_beside_the_hand(fact: Fact, clause: Clause, after_it: bool) -> bool:
    """Whether money told with a hand is the session's: "…he had aces. Rebought 300", "now I'm at 400"."""
    if not isinstance(fact, facts.Money) or fact.kind == "bust":
        return after_it
    if fact.kind in ("rebuy", "add_on", "fill", "cash_out"):
        return after_it or fact.amount is not None
    if fact.kind == "net":
        return after_it and clause.has(Tag.NOW)
    return after_it and clause.has(*tags("NOW STACK STANDING AT MORE")) and not clause.has(Tag.WAS)


def _unplaced(clauses: list[Clause]) -> Iterator[Fact]:
    """Poker that happened, and that no reader could place."""
    for clause in clauses:
        if clause.mood == "fact" and clause.has(Tag.CARDS) and clause.has(Tag.PLAY, Tag.ACT):
            yield facts.Unclear(clause.text)
            return
