"""Chips in a clause: whose they are, and what happened to them."""

from collections.abc import Iterator, Sequence

from lyra.language.amounts import Amount
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of, leads_with
from lyra.language.messages.facts import Money, MoneyKind, Placing, Unclear
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import FEELINGS, Tag

_DEEDS: dict[Tag, MoneyKind] = {
    Tag.REBUY: "rebuy",
    Tag.ADD_ON: "add_on",
    Tag.BUY_IN: "buy_in",
    Tag.CASH_OUT: "cash_out",
    Tag.OUT: "cash_out",
    Tag.BUST: "bust",
}
# Cues so common that they tell a stack only in a clause that holds nothing else.
_WEAK = (Tag.AT, Tag.HAVE, Tag.UP, Tag.DOWN, Tag.STANDING)
# What may stand between a cue and its amount, before the cue, and after the amount.
_BETWEEN = (
    Tag.LINK,
    Tag.AT,
    Tag.MORE,
    Tag.THE,
    Tag.MY,
    Tag.STACK,
    Tag.IS,
    Tag.NOW,
    Tag.HEDGE,
    Tag.BEHIND,
    Tag.BACK,
    Tag.BE,
)
_BEFORE = (
    *(
        Tag.ME,
        Tag.BE,
        Tag.HAVE,
        Tag.MY,
        Tag.NOW,
        Tag.YES,
        Tag.NO,
        Tag.CORRECTION,
        Tag.UNDO,
        Tag.REQUEST,
        Tag.HEDGE,
    ),
    *(
        Tag.CLOCK,
        Tag.BACK,
        Tag.LINK,
        Tag.STACK,
        Tag.MORE,
        Tag.AMOUNT,
        Tag.NOTE,
        Tag.DURATION,
        Tag.STAKES,
        Tag.BREAK,
    ),
    *_DEEDS,
    *FEELINGS,
)
_AFTER = (*_BEFORE, Tag.BEHIND, Tag.UP, Tag.DOWN, Tag.AT, Tag.STANDINGS, Tag.TRAVEL, Tag.GATOR, Tag.WH)
# The smallest figure that is a stack without saying so: "at 11" is a time, and "down to 5" is players.
_LEAST = 13

Read = tuple[Money, Term]  # and the last term that it used


def read_money(clause: Clause, following: Sequence[Clause]) -> Iterator[Money | Placing]:
    if not clause.happened or clause.subject == "other" or clause.has(Tag.GAMBLING):
        return
    if isinstance(clause.subject, Mention):
        yield from _villains_stack(clause, clause.subject)
        return
    done = -1
    for term in clause.terms:
        if term.at > done and (found := _read_at(clause, term, following)):
            done = found[1].at
            yield found[0]


def unclear_money(clause: Clause) -> Unclear | None:
    """Talk of the hero's chips that came to no fact."""
    if not clause.happened or clause.subject != "hero":
        return None
    if clause.has(Tag.GOODS, Tag.WAITING, Tag.TRAVEL, Tag.BACK, Tag.WAS, Tag.GAMBLING):
        return None
    figure = clause.has(Tag.GARBLED) or any(term.value.value >= 20 for term in clause.all(Tag.AMOUNT))
    cued = clause.has(Tag.STACK, Tag.STANDING, Tag.UP, Tag.DOWN, Tag.ACT, Tag.SPENT, Tag.BEHIND, *_DEEDS)
    return Unclear(clause.text) if figure and (cued or clause.explicit) else None


def _amount_after(clause: Clause, cue: Term) -> tuple[Term, list[str]] | None:
    """The amount that a cue leads to, and the words from the cue up to it."""
    way = cue.words.split()
    for term in clause.after(cue):
        if term.tag is Tag.AMOUNT:
            return term, way
        if term.tag not in _BETWEEN and term.words not in words.TO_THE_AMOUNT:
            return None
        way += term.words.split()
    return None


def _amount_later(clause: Clause, cue: Term, following: Sequence[Clause]) -> tuple[Term, list[str]] | None:
    """The amount of "Rebuy. 300." or "I counted, and it comes to 455"."""
    if clause.after(cue, skipping=(Tag.NOW,)):
        return None
    for other in following:
        rest = [term for term in other.terms if term.words not in ("it", "that", *words.COMES_TO)]
        if other.happened and [term.tag for term in rest if term.tag not in (Tag.IS, Tag.WAS, Tag.LINK)] == [
            Tag.AMOUNT
        ]:
            return rest[-1], cue.words.split()
        if other.has(Tag.AMOUNT, Tag.PERSON) or other.sentence != clause.sentence:
            break
    return None


def _read_at(clause: Clause, term: Term, following: Sequence[Clause]) -> Read | None:
    if term.tag is Tag.AMOUNT:
        return _amount_first(clause, term)
    if term.words == "stacked" and len(clause.terms) == 1:
        return Money("bust"), term
    on = term.words in ("on", "with") and any_of(clause.before(term)[-1:], Tag.BE, Tag.NOW)
    if not (on or term.tag in (*_DEEDS, *_WEAK, Tag.STACK, Tag.EVEN)) or not _is_heros(clause, term):
        return None
    if term.tag is Tag.EVEN:
        return Money("net", Amount.zero()), term
    return _deed(clause, term, following) if term.tag in _DEEDS else _standing(clause, term, following)


def _standing(clause: Clause, cue: Term, following: Sequence[Clause]) -> Read | None:
    counted = cue.tag is Tag.STACK and (cue.words != "chips" or len(clause.terms) == 1)
    if not (
        found := _amount_after(clause, cue) or (_amount_later(clause, cue, following) if counted else None)
    ):
        return None
    term, way = found
    amount: Amount = term.value
    sure = cue.tag is Tag.STACK or "stack" in way or amount.currency or amount.unit
    if (
        "another" in way
        or leads_with(clause.after(term), Tag.MORE)
        or not (sure or amount.value >= _LEAST or not amount.value)
    ):
        return None
    if not (cue.words == "stack" or _counts_chips(clause, term)):
        return None
    if cue.tag is Tag.HAVE and _could_be_a_pair(amount) and not _has_left(clause):
        return None
    if cue.tag in (Tag.UP, Tag.DOWN) and not {"to", "at"} & set(way):
        return Money("net", _signed(amount, cue)), term
    return Money("net" if amount.sign else "count", amount), term


def _deed(clause: Clause, cue: Term, following: Sequence[Clause]) -> Read | None:
    kind, after = _DEEDS[cue.tag], clause.after(cue)
    if kind == "bust":  # but not "busted flush draw"
        return (
            None
            if leads_with(after, Tag.POKER, Tag.THE, Tag.PERSON, Tag.MY, Tag.PLAY)
            else (Money(kind), cue)
        )
    if kind == "cash_out" and leads_with(after, Tag.UP, Tag.DOWN, Tag.EVEN):
        return Money(kind), cue  # the result follows as a fact of its own
    found = _amount_after(clause, cue) or _amount_later(clause, cue, following)
    if found is None:
        return (Money(kind), cue) if _stands_without_amount(clause, cue) else None
    term, way = found
    amount: Amount = term.value
    if (cue.tag is Tag.OUT or way[0] in words.LOOSE_BUYING) and not _counts_chips(clause, term):
        return None
    if kind == "cash_out":
        won = way[0].startswith("book")  # "booked 300" is the profit
        return (
            None
            if _is_a_time(amount, way, clause)
            else (Money(kind, amount._replace(sign=amount.sign or won)), term)
        )
    if kind != "buy_in":
        return Money("fill" if way[-1] == "to" else kind, amount), term
    if clause.has(Tag.MORE, Tag.BACK):
        return Money("rebuy", amount), term
    return Money("buy_in" if way[0].startswith("b") and not clause.has(Tag.BEHIND) else "total", amount), term


def _stands_without_amount(clause: Clause, cue: Term) -> bool:
    after = clause.after(cue, skipping=(Tag.NOW,))
    if cue.tag is Tag.OUT:
        return clause.explicit and not after and cue.words in words.GOING
    if cue.words.split()[0] in words.LOOSE_BUYING - {"added"} or cue.words in ("added", "in for"):
        return False
    return all(term.tag in (*_AFTER, Tag.THE) for term in after)


def _amount_first(clause: Clause, term: Term) -> Read | None:
    """ "400 behind", "£80 up", "+250 tonight", "300 rebuy", "bought 200 more"."""
    amount: Amount = term.value
    after = clause.after(term, skipping=(Tag.LINK,))
    lead = clause.before(term, skipping=(*(tag for tag in _BEFORE if tag not in _DEEDS), Tag.AT, Tag.THE))
    verb = lead[0].words if len(lead) == 1 else clause.terms[0].words if clause.has(Tag.HAVE) else ""
    more = leads_with(after, Tag.MORE) or clause.says(("another",))
    if (
        more
        and verb in (*words.LOOSE_BUYING, "had")
        and _counts_chips(clause, term)
        and amount.value >= _LEAST
    ):
        return Money("add_on", amount), term
    if verb in ("cash", "quit") and len(clause.terms) == 2:
        return Money("cash_out", amount), term
    if verb == "playing" and not after and amount.value >= _LEAST:
        return Money("count", amount), term
    if lead:
        return None
    if len(after) == 1 and after[0].tag in _DEEDS and after[0].tag is not Tag.BUST:
        return Money(_DEEDS[after[0].tag], amount._replace(sign=0)), after[0]
    if leads_with(after, Tag.UP, Tag.DOWN) and not _amount_after(clause, after[0]):
        return Money("net", _signed(amount, after[0])), after[0]
    if not _counts_chips(clause, term):
        return None
    if not amount.value and len(clause.terms) == 1:
        return Money("bust"), term
    if amount.sign:
        return (Money("net", amount), term) if clause.has(Tag.NOW, Tag.ME, Tag.STANDINGS) else None
    now = clause.says(("now",)) and amount.value >= _LEAST and not clause.has(Tag.LINK)
    return (
        (Money("count", amount), term) if now or _has_left(clause) or leads_with(after, Tag.STACK) else None
    )


def _villains_stack(clause: Clause, who: Mention) -> Iterator[Placing]:
    """How deep a villain is. What they won, lost or added does not say."""
    for cue in clause.terms:
        if cue.tag in (Tag.PLAY, Tag.ACT, Tag.CASH_OUT, Tag.LEFT):
            return
        tells = cue.tag in (Tag.STACK, Tag.STANDING, Tag.HAVE, Tag.AT, Tag.REBUY, Tag.BUY_IN, Tag.SIT)
        if tells and (found := _amount_after(clause, cue)):
            term, way = found
            deep = term.value.value >= _LEAST and not _could_be_a_pair(term.value)
            if deep and "another" not in way and _counts_chips(clause, term):
                yield Placing(who, stack=term.value)
            return


def _is_heros(clause: Clause, cue: Term) -> bool:
    """Whether all that stands before the cue leaves the hero as its subject."""
    before = clause.before(cue, skipping=_BEFORE)
    if not before:
        return True
    if any_of(before[-1:], Tag.IS, Tag.WAS) or any_of(before, Tag.PERSON, Tag.THING, Tag.GOODS, Tag.WAITING):
        return False
    if cue.tag in (*_WEAK, Tag.OUT, Tag.LINK):  # "won a couple, back up to 340", but not "bet it up to 40"
        return cue.tag is Tag.STANDING and before[0].words in words.SWINGS
    if cue.tag is Tag.STACK:  # "the correct count", but not "the biggest stack"
        return not clause.has(Tag.POKER) and not any(t.is_rare or t.words.endswith("est") for t in before)
    return clause.explicit or not any(term.is_rare for term in before)


def _counts_chips(clause: Clause, amount: Term) -> bool:
    """ "400 now" does; "40 emails" and "60 in that hand" do not."""
    after = clause.after(amount)
    if not leads_with(after, Tag.LINK):
        return not after or after[0].tag in _AFTER or after[0].words in ("left", "mark", "deep")
    return not any(
        term.tag in (Tag.THAT_HAND, Tag.GOODS, Tag.STREET, Tag.CARDS)
        or term.words in words.NOT_THE_STACK
        or (term.tag is Tag.PERSON and term.value.pronoun is None)
        for term in after
    )


def _is_a_time(amount: Amount, way: list[str], clause: Clause) -> bool:
    """ "Cashing out at 11", "… at 1130", "… in 20"."""
    if amount.currency or way[-1] not in ("at", "in", "by"):
        return False
    if clause.in_past_tense:
        return amount.value <= 12
    on_the_clock = amount.value <= 12 or (amount.value < 1300 and amount.value % 100 in (0, 15, 30, 45))
    return {"at": on_the_clock, "in": amount.value <= 90, "by": True}[way[-1]]


def _has_left(clause: Clause) -> bool:
    return clause.has(Tag.BEHIND) or clause.terms[-1].words == "left"


def _signed(amount: Amount, direction: Term) -> Amount:
    return amount._replace(sign=1 if direction.tag is Tag.UP else -1)


def _could_be_a_pair(amount: Amount) -> bool:
    return not amount.currency and amount.value in range(22, 100, 11)
