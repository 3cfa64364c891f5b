"""Money that is not chips: expenses, tips and promotions, and the limits that a player sets."""

from collections.abc import Sequence

from lyra.language.messages import words
from lyra.language.messages.clauses import Clause
from lyra.language.messages.facts import Apart, Limit
from lyra.language.messages.money import LEAST, counts_chips
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import Tag, tags


def read_apart(clauses: Sequence[Clause], index: int) -> Apart | None:
    clause = clauses[index]
    amounts = clause.all(Tag.AMOUNT)
    if not clause.happened or clause.subject != "hero" or len(amounts) != 1 or amounts[0].value.unit:
        return None
    if clause.has(*tags("IS PLAY STREET CARDS REBUY CASH_OUT BUY_IN GAMBLING PERSON")):
        return None
    amount, goods, spent = amounts[0].value, clause.first(Tag.GOODS), clause.first(Tag.SPENT)
    if not (goods or amount.currency or counts_chips(clause, amounts[0]) or amount.value >= LEAST):
        return None  # "put down two tourists"
    spent = spent or next(
        (
            c.first(Tag.SPENT)
            for c in clauses[index + 1 : index + 3]
            if c.happened and "expense" in c.text.lower()
        ),
        None,
    )
    note = goods.words if goods else clause.text
    if clause.has(Tag.BONUS):
        won = clause.tokens[0].word in ("hit", "won", "got") or (
            clause.has(Tag.ME) and not clause.has(Tag.BE)
        )
        return Apart("jackpot", amount, clause.text) if won else None
    if (tip := clause.first(Tag.TIP)) and (
        tip.at < amounts[0].at or (amount.currency and len(clause.terms) == 2)
    ):  # not "one tip"
        return Apart("tip", amount, goods and goods.words)
    if (
        spent
        and not clause.has(Tag.POKER, Tag.ACT, Tag.PLACE)
        and (goods or not clause.has(Tag.ADD_ON, Tag.STACK) or spent.at < amounts[0].at)
    ) or (goods and clause.says(("cost",)) and clause.has(Tag.OBJECT_ME)):
        return Apart("expense", amount, note)
    return (
        Apart("expense", amount, note, sure=False)
        if goods and len(clauses) == 1 and len(clause.terms) < 4
        else None
    )


def read_limit(clauses: Sequence[Clause]) -> Limit | None:
    """A stop-loss or a time limit. These are plans by nature, so most moods will do."""
    for index, clause in enumerate(clauses):
        cue = clause.first(Tag.STOP_LOSS, Tag.TIME_LIMIT) or _vow(
            clause, clauses[max(index - 1, 0) : index + 2]
        )
        figure = clause.first(Tag.AMOUNT, Tag.DURATION, Tag.CLOCK, Tag.COUNT)
        if cue is None or figure is None or clause.mood in ("question", "negated", "past"):
            continue
        if clause.has(Tag.HEDGE, Tag.MORE) or clause.says(words.OVERSHOT):
            continue
        if figure.tag is Tag.DURATION:
            return Limit(minutes=figure.value)
        if cue.tag is Tag.TIME_LIMIT:
            return Limit(clock=figure.words)
        if figure.tag is Tag.AMOUNT:
            return Limit(loss=figure.value)
        if figure.words.endswith(("buy ins", "buyins", "bullets", "bis")):
            return Limit(buy_ins=int(figure.value.value))
    return None


def _vow(clause: Clause, around: Sequence[Clause]) -> Term | None:
    """The "down" of "I'm leaving if I'm down 500"."""
    around = [other for other in around if other.sentence == clause.sentence]
    leaves = any(other.has(Tag.OUT, Tag.CASH_OUT) for other in around)
    if not (leaves and clause.has(Tag.IF) and clause.subject == "hero"):
        return None
    if any(other.mood in ("question", "negated") or other.says(words.UNDECIDED) for other in around):
        return None
    return next((term for term in clause.terms if term.tag is Tag.DOWN or term.words == "lose"), None)
