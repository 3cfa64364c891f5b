"""Reads: what another player did, or is like."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from lyra.language import looks
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, leads_with
from lyra.language.messages.facts import Observed
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import FEELINGS, HAND_TALK, Tag

_OF_PLAY = (Tag.PLAY, Tag.ACT, Tag.TRAIT)
Anchor = tuple[Mention | None, Term | None]  # whom a read is about, and the term after which it starts


def read_reads(
    text: str, clauses: Sequence[Clause], taken: Collection[int] = ()
) -> Iterator[tuple[int, Observed]]:
    """Each read, with the index of its clause. Clauses in `taken` have been read as something else."""
    index = 0
    while index < len(clauses):
        clause, end = clauses[index], index + 1
        if index not in taken and (
            anchor := _anchor(text, clause) or _carried_on(clause, index - 1 in taken)
        ):
            who, subject = anchor
            while end < len(clauses) and end not in taken and _goes_on(clauses[end], clause, who):
                end += 1
            span = clauses[index:end]
            evidence = any(
                other.has(*HAND_TALK, Tag.AMOUNT, Tag.HABIT, Tag.COUNT) and not other.has(Tag.WAITING)
                for other in span
            )
            told = clause.has(Tag.READ) or any(_tells(other, who, evidence=evidence) for other in span)
            if told and (note := _note(text, span, subject)):
                yield index, Observed(who, note)
        index = end


def _anchor(text: str, clause: Clause) -> Anchor | None:
    if clause.mood in ("question", "supposed"):
        return None
    first = clause.terms[0]
    named = clause.after(cue)[:1] if clause.happened and (cue := clause.first(Tag.READ)) else []
    if named and (named[0].tag is Tag.PERSON or named[0].is_rare):
        return named[0].value or Mention(name=typed(text, named)), named[0]
    if who := clause.villain:
        if (person := next((term for term in clause.all(Tag.PERSON) if term.value == who), None)) is None:
            return who, first if first.words == "who" else None
        seat = clause.after(person)[:2]
        if [term.tag for term in seat] == [Tag.LINK, Tag.SEAT]:  # "Mike in seat 3 limped"
            return who._replace(seat=seat[1].value), seat[1]
        return who, None if first.tag is Tag.PAST else person
    if first.tag is Tag.AGAIN or (
        first.words == "again" and clause.opener is None and clause.tags <= {Tag.MORE, Tag.LINK, Tag.CARDS}
    ):
        return Mention(pronoun=""), None
    by_position = (
        first.tag is Tag.PLACE and leads_with(clause.terms[1:], Tag.PLAY, Tag.ACT) and clause.opener is None
    )
    return (None, None) if by_position and clause.has(Tag.CARDS) else None  # "UTG limped 72o": but who?


def _carried_on(clause: Clause, after_other_news: bool) -> Anchor | None:
    """The second half of "Jo sat down and limped"."""
    goes_on = after_other_news and clause.opener is not None and clause.has(Tag.PLAY) and clause.happened
    return (clause.subject, None) if goes_on and isinstance(clause.subject, Mention) else None


def _note(text: str, span: Sequence[Clause], subject: Term | None) -> str:
    start = subject.tokens[-1].end if subject else span[0].tokens[0].start
    note = text[start : span[-1].tokens[-1].end].strip(" :,-").removeprefix("just ")
    after = span[0].after(subject) if subject else []
    if subject and after[1:] and after[0].words == "'s" and after[0].tokens[0].start < start:
        # "Mike's a nit", as against "Mike's hands shake" and "Mike's just limped".
        is_verb = after[1].tag in (Tag.PERSON, Tag.TRAIT, Tag.THE, Tag.TILT) or after[1].words.endswith("ing")
        note = "is " * is_verb + note
    return note + ")" * (note.count("(") > note.count(")"))


def _goes_on(clause: Clause, first: Clause, who: Mention | None) -> bool:
    """Whether a clause still belongs to the same read."""
    heros = clause.subject == "hero"
    if clause.mood == "question" or (heros and clause.has(*FEELINGS, Tag.PLAN, Tag.WILL, Tag.REQUEST)):
        return False
    if clause.villain and clause.villain.pronoun is None:
        return clause.villain == who or not clause.has(*_OF_PLAY)
    if clause.sentence != first.sentence:
        return isinstance(clause.subject, Mention) and clause.has(*_OF_PLAY, *HAND_TALK)
    return not (heros and clause.explicit) or clause.has(Tag.PLAY, Tag.ACT)


def _tells(clause: Clause, who: Mention | None, *, evidence: bool) -> bool:
    """Whether a clause says how this person plays. `evidence`: there is poker in the sentence."""
    # "…when she has a monster" is how a tell is told.
    unreal = clause.mood == "question" or (
        clause.mood == "supposed" and not (clause.has(Tag.WHEN) and clause.villain)
    )
    if (clause.subject == "hero" and clause.explicit) or unreal or clause.has(Tag.GAMBLING):
        return False
    habit = (clause.has(Tag.WILL, Tag.HABIT) or clause.says(words.HABITUAL)) and not clause.has(
        Tag.HEDGE, Tag.LATER
    )
    if clause.mood == "past" and not clause.has(Tag.PLAY):
        return False
    if clause.mood == "plan" and not (habit or clause.has(Tag.NOT)):
        return False
    again = clause.says(("again",)) and clause.tags <= {Tag.PERSON, Tag.MORE, Tag.LINK, Tag.CARDS}
    if again or clause.has(Tag.PLAY, Tag.AGAIN):
        return True
    familiar = who is None or who.known or not who.name  # "Sarah called" may be the phone
    if act := clause.first(Tag.ACT):
        plain = act.words not in words.UNPOKERLIKE_ACTS or not clause.has(
            Tag.WORD, Tag.THING, Tag.OUTSIDER, Tag.WE
        )
        if act.words in ("won", "lost") and not clause.has(*HAND_TALK):
            return False  # money won somewhere says nothing of how
        return evidence or (familiar and plain)
    if any(map(_is_trait, clause.terms[1:])) and not any(
        token.word in ("my", "me") for token in clause.tokens
    ):
        return familiar or clause.mood != "negated"
    if not familiar:
        return False
    holds = any(
        a.tag in (Tag.HAVE, Tag.WAS) and b.tag is Tag.POKER
        for a, b in pairwise(t for t in clause.terms if t.tag is not Tag.THE)
    )
    poker = len(clause.all(Tag.POKER, Tag.PLACE)) + clause.has(Tag.HABIT) + (len(clause.terms) < 4)
    return holds or clause.has(Tag.CARDS, Tag.STREET) or (clause.has(Tag.POKER, Tag.PLACE) and poker > 1)


def _is_trait(term: Term) -> bool:
    if term.tag is Tag.PERSON:  # "is a total fish"
        return looks.is_new(term.value.descriptor) and term.tokens[-1].word in looks.TYPES
    return term.tag in (Tag.TRAIT, Tag.TILT)
