"""The time, the list, the journey and breaks."""

from collections.abc import Sequence

from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of
from lyra.language.messages.facts import Logistics
from lyra.language.messages.people import Mention
from lyra.language.messages.vocabulary import Tag, tags


def read_logistics(clauses: Sequence[Clause]) -> Logistics | None:
    told = [
        c
        for c in clauses
        if c.mood not in ("question", "past", "supposed") and not isinstance(c.subject, Mention)
    ]
    for clause in told:
        if clause.subject != "hero" or clause.has(Tag.HEDGE, Tag.LATER, Tag.NOT):
            continue
        if _is_back(clause):
            return Logistics("back")
        if (
            clause.has(Tag.BREAK)
            and (clause.happened or clause.says(("going to", "time to")))
            and not clause.says(words.UNDECIDED)
        ):
            return Logistics("break", _minutes(told))
    if any(clause.has(Tag.CLOCK) or _tells_time(clause) for clause in told):
        return Logistics("time")
    if any(clause.has(*tags("WAITING TRAVEL VENUE MOMENT BREAK")) for clause in told) or _minutes(told):
        return Logistics("other")
    return None


def _is_back(clause: Clause) -> bool:
    """Not "back in 10"."""
    back = clause.first(Tag.BACK)
    if back is None or not clause.happened or clause.before(back, skipping=tags("ME BE NOW HAVE YES")):
        return False
    return not any_of(clause.after(back)[:2], Tag.AMOUNT, Tag.CLOCK, Tag.DURATION)


def _minutes(clauses: Sequence[Clause]) -> int | None:
    for clause in clauses:
        if timed := clause.first(Tag.DURATION):
            return int(timed.value)
        if [term.words for term in clause.terms[-3:-1]] == ["back", "in"] and clause.terms[
            -1
        ].tag is Tag.AMOUNT:
            return int(clause.terms[-1].value.value)
    return None


def _tells_time(clause: Clause) -> bool:
    """ "It's 1115", "it's almost eleven thirty"."""
    if clause.has(Tag.STACK):
        return False
    terms = [term for term in clause.terms if term.tag not in (Tag.PLAN, Tag.NOW, Tag.LEFT)]
    if [term.tag for term in terms[1:3]] != [Tag.IS, Tag.AMOUNT] or terms[0].words != "it":
        return False
    amount = terms[2].value
    return not amount.currency and (
        amount.value <= 12 or (100 <= amount.value < 1300 and amount.value % 100 < 60)
    )
