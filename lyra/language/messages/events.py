"""What a message says has happened, clause by clause. Inside a hand, money and people belong to the hand."""

from collections.abc import Iterator, Sequence

from lyra.language.messages import facts
from lyra.language.messages.clauses import Clause
from lyra.language.messages.facts import Fact, ToldHand
from lyra.language.messages.lineup import read_lineup
from lyra.language.messages.logistics import read_logistics
from lyra.language.messages.money import read_money, unclear_money
from lyra.language.messages.naming import read_identity, read_naming, read_newcomer
from lyra.language.messages.reads import read_reads
from lyra.language.messages.rituals import read_switches
from lyra.language.messages.roster import changes_table, read_roster
from lyra.language.messages.sitting import read_sitting
from lyra.language.messages.spending import read_apart, read_limit
from lyra.language.messages.strays import with_stray
from lyra.language.messages.told import hand_clauses
from lyra.language.messages.vocabulary import Tag, tags

# Away from a hand, "got another 100" and "threw in another 100" buy chips.
_WINNING = {"got", "took", "grabbed"}
_BETTING = {"put", "putting", "stuck", "threw", "chucked"}


def read_events(text: str, clauses: Sequence[Clause], hand: ToldHand | None) -> list[Fact]:
    """In the order in which they happened."""
    reader = _Reader(text, clauses, hand)
    reader.read()
    events = [fact for _, fact in sorted(reader.found, key=lambda found: found[0])]
    events += filter(None, [read_limit(clauses), None if hand else read_logistics(clauses)])
    return events if hand else with_stray(clauses, events)


class _Reader:
    def __init__(self, text: str, clauses: Sequence[Clause], hand: ToldHand | None) -> None:
        self.text, self.clauses, self.hand = text, clauses, hand
        self.in_hand = hand_clauses(clauses) if hand else range(0)
        self.found: list[tuple[int, Fact]] = [(self.in_hand.start, hand)] if hand else []  # by clause
        self.taken = set(self.in_hand)  # the clauses that cannot also be a read

    def read(self) -> None:
        sitting = read_sitting(self.text, self.clauses[: self.in_hand.start] if self.hand else self.clauses)
        if sitting and (not self.hand or (sitting.arriving and sitting.buy_in)):
            self.found.append((-2, sitting))
        index = 0
        while index < len(self.clauses):
            index = self._read_clause(index)
        for index, read in read_reads(self.text, self.clauses, self.taken):
            # Around a hand, "he has kings" is still the hand; only what is said of someone first is a read.
            if not self.hand or (read.who and read.who.pronoun is None and index < self.in_hand.start):
                self.found.append((index, read))
        if not (self.hand or sitting):
            self._note_unclear()

    def _read_clause(self, index: int) -> int:
        """Returns the index of the next clause to read."""
        clause = self.clauses[index]
        self.found += [(index, ritual) for ritual in read_switches(clause)]
        if index not in self.in_hand and (lineup := read_lineup(self.text, self.clauses, index)):
            if changes_table(clause) or any("new table" in term.words for term in clause.terms):
                self.found.append((index, facts.TableChange()))
            self.found.append((index, facts.Seating(lineup.people)))
            self.taken.update(range(index, lineup.end))
            return lineup.end
        told = [*self._people(index), *self._money(index)]
        # "Rebought, because I busted" is told out of order.
        earlier = clause.opener in ("because", "after", "since") and told == [facts.Money("bust")]
        self.found += [(-1 if earlier else index, fact) for fact in told]
        if told and not clause.has(Tag.PLAY):
            self.taken.add(index)
        return index + 1

    def _people(self, index: int) -> Iterator[Fact]:
        text, clauses = self.text, self.clauses
        if index in self.in_hand:
            return
        named = read_newcomer(text, clauses[index]) or read_naming(text, clauses, index)
        if who := named or read_identity(text, clauses, index):
            yield who
        elif not self.hand or clauses[index].explicit:  # after a hand, "went home" may be the teller
            yield from read_roster(text, clauses, index)

    def _money(self, index: int) -> list[Fact]:
        apart = read_apart(self.clauses, index)
        told: list[Fact] = [apart] if apart else list(read_money(self.clauses, index))
        after = index >= self.in_hand.stop
        return [
            fact for fact in told if not self.hand or _is_beside_the_hand(fact, self.clauses[index], after)
        ]

    def _note_unclear(self) -> None:
        explained = {self.clauses[max(index, 0)].sentence for index, _ in self.found}
        for index, clause in enumerate(self.clauses):
            earlier = [c for c in self.clauses[max(index - 2, 0) : index] if c.sentence == clause.sentence]
            if clause.sentence not in explained and (unclear := unclear_money(clause, earlier)):
                self.found.append((index, unclear))


def _is_beside_the_hand(fact: Fact, clause: Clause, after_it: bool) -> bool:
    """Whether money told with a hand is the session's: "…he had aces. Rebought 300", "now I'm at 400"."""
    if not isinstance(fact, facts.Money) or fact.kind == "bust":
        return after_it
    if fact.kind in ("rebuy", "add_on", "fill") or (fact.kind == "cash_out" and clause.has(Tag.CASH_OUT)):
        verbs = {term.words.partition(" ")[0] for term in clause.terms}
        if fact.kind == "add_on" and verbs & (_WINNING if after_it else _WINNING | _BETTING):
            return False
        return after_it or fact.amount is not None
    if fact.kind == "net":
        return after_it and clause.has(Tag.NOW)
    counted = clause.has(*tags("NOW STACK STANDING AT MORE")) and not clause.has(Tag.WAS)
    return after_it and counted and fact.kind != "cash_out"
