"""Reads: what another player did, or is like."""

from collections.abc import Collection, Iterator, Sequence

from lyra.language.messages.clauses import Clause, leads_with
from lyra.language.messages.evidence import tells_how_they_play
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
        anchor = None if index in taken else _anchor(text, clause) or _carried_on(clause, index - 1 in taken)
        if anchor:
            who, subject = anchor
            while end < len(clauses) and end not in taken and _goes_on(clauses[end], clause, who):
                end += 1
            span = clauses[index:end]
            if (clause.has(Tag.READ) or tells_how_they_play(span, who)) and (
                note := _note(text, span, subject)
            ):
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
