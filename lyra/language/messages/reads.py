"""Reads: what another player did, or is like."""

from collections.abc import Iterator, Sequence

from lyra.language import looks
from lyra.language.messages.clauses import Clause
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.facts import Observed
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import FEELINGS, HAND_TALK, Tag

_EVIDENCE = (*HAND_TALK, Tag.AMOUNT, Tag.HABIT)


def read_reads(text: str, clauses: Sequence[Clause], taken: set[int]) -> Iterator[tuple[int, Observed]]:
    """Each read, with the index of its clause. Clauses in `taken` have been read as something else."""
    index = 0
    while index < len(clauses):
        clause, end = clauses[index], index + 1
        anchor = _anchor(clause) if index not in taken else None
        if anchor is None:
            index = end
            continue
        who, start = anchor
        while end < len(clauses) and end not in taken and _goes_on(clauses[end], clause, who):
            end += 1
        span = clauses[index:end]
        if clause.has(Tag.READ) or any(_tells(other, who, span) for other in span):
            offset = clause.terms[0].start
            first = clause.tokens[start - offset] if start - offset < len(clause.tokens) else None
            begin = (
                clause.tokens[-1].end
                if first is None
                else first.start + (len(first.text) - 2 if first.word == "'s" else 0)
            )
            if clause.has(Tag.PAST) and clause.terms[0].tag is Tag.PAST:
                begin = clause.tokens[0].start
            note = text[begin : span[-1].tokens[-1].end].strip(" :,-").removeprefix("just ")
            note = (
                "is" + note[2:]
                if note[:2] in ("'s", "’s") and note[2:3] == " " and _is_contraction(clause)
                else note.removeprefix("'s ").removeprefix("’s ")
            )
            if note:
                yield index, Observed(who, note + ")" * (note.count("(") > note.count(")")))
        index = end


def _is_contraction(clause: Clause) -> bool:
    """ "Mike's a nit", as against "Mike's hands shake"."""
    after = clause.after(clause.first(Tag.IS) or clause.terms[0])
    return bool(after) and after[0].tag not in (Tag.POKER, Tag.WORD)


def _anchor(clause: Clause) -> tuple[Mention | None, int] | None:
    """Whom a clause is about, and the token where what it says of them starts."""
    if clause.mood in ("question", "supposed"):
        return None
    terms = clause.terms
    if (cue := clause.first(Tag.READ)) and (after := clause.after(cue)) and clause.happened:
        if after[0].tag is Tag.PERSON:
            return after[0].value, after[0].end
        if after[0].tag is Tag.WORD and not is_everyday(after[0].words):
            return Mention(name=clause.tokens[after[0].start - terms[0].start].text), after[0].end
    if isinstance(clause.subject, Mention) and clause.explicit:
        person = next(term for term in terms if term.tag is Tag.PERSON and term.value == clause.subject)
        after = clause.after(person)
        if len(after) > 2 and after[0].words == "in" and after[1].tag is Tag.SEAT:
            return clause.subject._replace(seat=after[1].value), after[1].end
        return clause.subject, person.end
    if terms[0].tag is Tag.AGAIN or (
        terms[0].words == "again" and not clause.opener and (len(terms) == 1 or clause.has(Tag.CARDS))
    ):
        return Mention(pronoun=""), terms[0].start
    if (
        terms[0].tag is Tag.PLACE
        and terms[1:]
        and terms[1].tag in (Tag.PLAY, Tag.ACT)
        and clause.has(Tag.CARDS)
        and not clause.opener
        and not clause.has(Tag.ME)
    ):
        return None, terms[0].start  # "UTG limped 72o": someone, but who?
    return None


def _goes_on(clause: Clause, first: Clause, who: Mention | None) -> bool:
    """Whether a clause still belongs to the same read."""
    if clause.mood == "question" or (
        clause.subject == "hero" and clause.has(*FEELINGS, Tag.PLAN, Tag.WILL, Tag.REQUEST)
    ):
        return False
    if isinstance(clause.subject, Mention) and clause.explicit and clause.subject.pronoun is None:
        return clause.subject == who or not clause.has(Tag.PLAY, Tag.ACT, Tag.TRAIT)
    if clause.sentence != first.sentence:
        return isinstance(clause.subject, Mention) and clause.has(Tag.PLAY, Tag.ACT, Tag.TRAIT, *HAND_TALK)
    return not (clause.subject == "hero" and clause.explicit) or clause.has(Tag.PLAY, Tag.ACT)


def _tells(clause: Clause, who: Mention | None, span: Sequence[Clause]) -> bool:
    """Whether a clause says how this person plays."""
    if (clause.subject == "hero" and clause.explicit) or clause.mood in ("question", "supposed"):
        return False
    habit = clause.has(Tag.WILL, Tag.HABIT) or any(
        term.words in ("usually", "normally", "typically") for term in clause.terms
    )
    if clause.mood == "plan" and (not habit or clause.has(Tag.HEDGE, Tag.LATER)):
        return False
    if clause.has(Tag.PLAY, Tag.AGAIN) or clause.terms[0].words == "again":
        return True
    familiar = who is None or who.known or not who.name
    evidence = any(other.has(*_EVIDENCE) and not other.has(Tag.WAITING) for other in span)
    if act := clause.first(Tag.ACT):
        plain = act.words not in (
            "won",
            "lost",
            "called",
            "showed",
            "opened",
            "checked",
            "playing",
            "made it",
            "led",
        )
        return evidence or (familiar and (plain or not clause.has(Tag.WORD, Tag.THING, Tag.WE)))
    if any(_is_trait(term) for term in clause.terms[1:]):
        return clause.mood != "negated" or familiar
    return familiar and any(
        term.tag in HAND_TALK and term.words not in ("table", "session", "poker") for term in clause.terms
    )


def _is_trait(term: Term) -> bool:
    if term.tag is Tag.PERSON:  # "is a total fish"
        words = (term.value.descriptor or "").lower().split()
        return bool(words) and words[0] in ("a", "an") and words[-1] in looks.NOUNS
    return term.tag in (Tag.TRAIT, Tag.TILT)
