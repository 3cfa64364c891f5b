"""What a message leaves for a model to write: the clauses that state a fact, and that no rule has read."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from lyra.companion.snapshot import Snapshot
from lyra.errors import LyraError
from lyra.language import looks
from lyra.language.amounts import Amount, Stakes
from lyra.language.hands import fill
from lyra.language.messages.clauses import Clause
from lyra.language.messages.facts import Lookup, ToldHand
from lyra.language.messages.people import Mention
from lyra.language.messages.perceive import Perception
from lyra.language.messages.told import hand_clauses
from lyra.language.messages.vocabulary import Tag
from lyra.language.tokens import tokenize
from lyra.poker.cards import parse_cards


def words_of(text: str) -> list[str]:
    return [token.word for token in tokenize(text) if token.is_word]


class Evidence:
    def __init__(self, perception: Perception, snapshot: Snapshot) -> None:
        self._perception, self._snapshot = perception, snapshot

    @cached_property
    def stated(self) -> list[Clause]:
        """No question, plan, negation, supposition or other night."""
        return [clause for clause in self._perception.clauses if clause.happened]

    @cached_property
    def unread(self) -> list[Clause]:
        """Where a rule has understood a figure or a person, its judgement stands, even if that was to ask."""
        clauses, facts = self._perception.clauses, self._perception.facts
        read = [part for fact in facts if not isinstance(fact, ToldHand | Lookup) for part in _parts(fact)]
        in_hand = hand_clauses(list(clauses)) if self._perception.first(ToldHand) else range(0)
        return [
            clause
            for index, clause in enumerate(clauses)
            if clause.happened
            and index not in in_hand
            and not any(value in read for value in (clause.subject, *(term.value for term in clause.terms)))
        ]

    def amounts(self, clause: Clause) -> Iterator[tuple[int, Amount]]:
        """The money in a clause, in minor units. Clock times, seat numbers and head counts are none."""
        session = self._snapshot.playing
        for term in clause.terms:
            if term.tag is not Tag.AMOUNT:
                continue
            if term.value.unit != "bb":
                yield term.value.minor, term.value
            elif session and session.big_blind:
                yield int(term.value.value * session.big_blind), term.value

    def stacks(self, clause: Clause) -> Iterator[tuple[int, Amount]]:
        """The stacks that a clause's money could mean: "up 120" is that much over the buy-ins."""
        invested = self._snapshot.playing.invested if self._snapshot.playing else None
        for minor, amount in self.amounts(clause):
            sign = amount.sign or clause.has(Tag.UP) - clause.has(Tag.DOWN)
            if not sign or "to" in words_of(clause.text):
                yield minor, amount
            elif invested is not None:
                yield invested + sign * minor, amount

    def has_cards(self, cards: str) -> bool:
        """Whether these cards were told, with every suit that they name."""
        try:
            told = fill.Evidence(self._perception.text, self._snapshot.scene().table)
            return bool(cards) and told.has_cards(parse_cards(cards))
        except LyraError:
            return False

    def about(self, name: str | None, descriptor: str | None, seat: int | None) -> list[Clause]:
        """The unread clauses that speak of this person."""
        return [clause for clause in self.unread if self._mentions(clause, name, descriptor, seat)]

    def _mentions(self, clause: Clause, name: str | None, descriptor: str | None, seat: int | None) -> bool:
        told = [
            value
            for value in (clause.subject, *(t.value for t in clause.terms))
            if isinstance(value, Mention)
        ]
        if name and (
            contains(clause.text, name) or any((one.name or "").lower() == name.lower() for one in told)
        ):
            return True
        if descriptor and (look := looks.read_look(descriptor)).things | look.details:
            said = looks.read_look(" ".join([clause.text, *(one.descriptor or "" for one in told)]))
            if look.things <= said.things and look.details <= said.details:
                return True
        if seat and any(one.seat == seat for one in told):
            return True
        subject = self._snapshot.subject
        meant = subject is not None and (name or descriptor or "").lower() == subject.label.lower()
        return meant and any(one.pronoun is not None for one in told)


def contains(text: str, phrase: str) -> bool:
    return bool(words := words_of(phrase)) and f" {' '.join(words)} " in f" {' '.join(words_of(text))} "


def _parts(value: Any) -> Iterator[Amount | Stakes | Mention]:
    if isinstance(value, Amount | Stakes | Mention):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _parts(part)
