"""An amount with no cue of its own, in a message that has a cue with no amount: "Done. The cage said 612"."""

from collections.abc import Sequence

from lyra.language.amounts import Amount
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause
from lyra.language.messages.facts import (
    Apart,
    Fact,
    Figure,
    Limit,
    Money,
    Observed,
    Placing,
    Sitting,
    Unclear,
)
from lyra.language.messages.money import LEAST, counts_chips
from lyra.language.messages.people import Mention
from lyra.language.messages.vocabulary import Tag, tags

# Beside one of these, an amount is a bet, a price, a result or a time.
_ELSEWHERE = tags(
    "ACT PLAY GOODS CARDS STREET UP DOWN WAITING TRAVEL GAMBLING SPENT TIP PERSON BONUS BACK STOP_LOSS"
)
_HOLD_AMOUNTS = (Sitting, Apart, Limit, Observed, Placing)
_OF_A_VALUE = tags("AMOUNT IS WAS LINK AT THE MY ME HAVE BE NOW STACK BEHIND LEFT WH CORRECTION THAT_HAND")


def with_stray(clauses: Sequence[Clause], events: list[Fact]) -> list[Fact]:
    if len(clauses) == 1 and clauses[0].happened and [term.tag for term in clauses[0].terms] == [Tag.AMOUNT]:
        return events or [Money("bare", clauses[0].terms[0].value)]
    if any(isinstance(fact, _HOLD_AMOUNTS) for fact in events) or not (stray := _adopt(clauses, events)):
        return events
    return [*(fact for fact in events if isinstance(stray, Figure) or not isinstance(fact, Unclear)), stray]


def _adopt(clauses: Sequence[Clause], facts: Sequence[Fact]) -> Money | Figure | None:
    told = [fact for fact in facts if isinstance(fact, Money)]
    strays = [(clause, amount) for clause in clauses for amount in _strays(clause)]
    if len(strays) != 1 or any(fact.amount for fact in told):
        return None
    (clause, amount), kinds = strays[0], [fact.kind for fact in told]
    if pending := next((kind for kind in kinds if kind != "bust"), None):
        on_the_clock = clause.says(("at", "by")) and not clause.in_past_tense and not amount.currency
        return None if on_the_clock else Money(pending, amount)
    if kinds:  # after a bust
        again = clause.has(Tag.MORE) or clause.says((*words.LOOSE_BUYING, "bullet"))
        return Money("rebuy", amount) if again else None
    if any(map(_counts, clauses)) and _is_a_value(clause):
        return Money("count", amount)
    return Figure(amount)


def _strays(clause: Clause) -> list[Amount]:
    real = clause.happened or (clause.mood == "supposed" and clause.has(Tag.WHEN) and clause.has(Tag.STACK))
    if (
        not real
        or isinstance(clause.subject, Mention)
        or clause.has(Tag.OUTSIDER)
        or (clause.has(*_ELSEWHERE) and not _is_a_value(clause))
    ):
        return []
    amounts = [term for term in clause.all(Tag.AMOUNT) if term.value.value >= LEAST and not term.value.sign]
    return [term.value for term in amounts if counts_chips(clause, term)]


def _counts(clause: Clause) -> bool:
    """Whether the hero has just counted, or speaks of their stack."""
    own = clause.subject == "hero" or not clause.explicit
    counting = any(term.words != "chips" or len(clause.terms) == 1 for term in clause.all(Tag.STACK))
    return (
        own and counting and clause.mood not in ("question", "past") and not clause.has(Tag.PERSON, Tag.NOT)
    )


def _is_a_value(clause: Clause) -> bool:
    """ "It comes to 455", "what's left is 131"."""
    return all(term.tag in _OF_A_VALUE or term.words in ("it", *words.COMES_TO) for term in clause.terms[-4:])
