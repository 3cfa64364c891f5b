"""Whether what is said of a player is about how they play, and not about their evening."""

from collections.abc import Sequence
from itertools import pairwise

from lyra.language import looks
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of, leads_with
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import Tag, tags


def tells_how_they_play(span: Sequence[Clause], who: Mention | None) -> bool:
    # Of a stranger it takes more: "Sarah called" may be the phone.
    familiar = who is None or who.known or who.pronoun is not None or who.seat is not None
    familiar = familiar or (who is not None and bool(looks.read_look(who.descriptor or "").things))
    about_poker = any(map(_is_about_poker, span))
    return any(
        _is_so(clause) and _tells(clause, familiar=familiar, about_poker=about_poker) for clause in span
    )


def _is_about_poker(clause: Clause) -> bool:
    sized = any(
        a.tag is Tag.ACT and any_of([b, *clause.after(b)[:1]], Tag.AMOUNT, Tag.COUNT)
        for a, b in pairwise(clause.terms)
    )
    poker = [
        term
        for term in clause.all(Tag.POKER)
        if term.words not in ("hand", "session", "poker", "nothing") or clause.has(Tag.ACT)
    ]
    firm = [term for term in clause.all(Tag.ACT) if term.words not in words.LOOSE_ACTS]
    habit = clause.has(Tag.ACT) and (
        clause.has(Tag.HABIT, Tag.TRAIT) or clause.terms[-1].tag is Tag.OBJECT_ME
    )
    found = sized or poker or firm or habit or clause.has(*tags("PLAY PLACE STREET CARDS"))
    return bool(found) and not clause.has(Tag.WAITING)


def _is_so(clause: Clause) -> bool:
    """A habit is told in any tense, and a tell with "when": "won't fold", "talks when he has it"."""
    if (clause.subject == "hero" and clause.explicit) or clause.has(Tag.GAMBLING):
        return False
    if clause.mood == "plan":
        habit = clause.has(Tag.WILL, Tag.HABIT) or clause.says(words.HABITUAL)
        return clause.has(Tag.NOT) or (habit and not clause.has(Tag.HEDGE, Tag.LATER))
    if clause.mood == "supposed":
        return clause.has(Tag.WHEN) and clause.villain is not None
    return (
        clause.has(Tag.PLAY) and clause.villain is not None and clause.villain.known
        if clause.mood == "past"
        else clause.mood != "question"
    )


def _tells(clause: Clause, *, familiar: bool, about_poker: bool) -> bool:
    again = clause.says(("again",)) and clause.tags <= {Tag.PERSON, Tag.MORE, Tag.LINK, Tag.CARDS}
    if again or clause.has(Tag.PLAY, Tag.AGAIN) or (clause.has(Tag.STACKED_ME) and about_poker):
        return True
    if act := clause.first(Tag.ACT):
        if act.words in ("won", "lost"):  # money won somewhere says nothing of how
            return clause.has(*tags("CARDS POKER STREET"))
        bare = (
            clause.terms[-1] is act
            and act.words != "open"
            and not any_of(clause.before(act), Tag.WORD, Tag.IS)
        )
        return about_poker or (familiar and bare)
    if any(_is_a_trait(clause, term, familiar=familiar) for term in clause.terms[1:]):
        return True
    kept = [term for term in clause.terms if term.tag is not Tag.THE]
    holds = any(a.tag in (Tag.HAVE, Tag.WAS) and b.tag is Tag.POKER for a, b in pairwise(kept))
    poker = len(clause.all(Tag.POKER, Tag.PLACE)) + clause.has(Tag.HABIT) + (len(clause.terms) < 4)
    plainly = holds or clause.has(Tag.CARDS, Tag.STREET) or (clause.has(Tag.POKER, Tag.PLACE) and poker > 1)
    return familiar and plainly and (about_poker or holds) and (holds or clause.subject != "other")


def _is_a_trait(clause: Clause, term: Term, *, familiar: bool) -> bool:
    if any(token.word in ("my", "me") for token in clause.tokens) or clause.subject == "other":
        return False
    if term.tag is Tag.PERSON:  # "is a total fish"
        return looks.is_new(term.value.descriptor) and term.tokens[-1].word in looks.TYPES
    if term.words in words.LOOSE_TRAITS or term.tag is Tag.TILT:
        # "Is good", but not "made good on her threat".
        return (
            familiar
            and term.tag in (Tag.TRAIT, Tag.TILT)
            and not leads_with(clause.after(term), Tag.LINK, Tag.WORD)
        )
    return term.tag is Tag.TRAIT and (familiar or clause.mood != "negated")
