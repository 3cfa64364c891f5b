"""The hero's chips in a clause: each amount is read by the nearest word that can govern it."""

from collections.abc import Iterator, Sequence

from lyra.language.amounts import Amount
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of, leads_with
from lyra.language.messages.facts import Money, MoneyKind, Placing, Unclear
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import FEELINGS, Tag, tags

_DEEDS: dict[Tag, MoneyKind] = {
    Tag.REBUY: "rebuy",
    Tag.ADD_ON: "add_on",
    Tag.BUY_IN: "buy_in",
    Tag.CASH_OUT: "cash_out",
    Tag.OUT: "cash_out",
}
# Cues so common that they tell a stack only where little else stands around them.
_WEAK = tags("AT HAVE UP DOWN STANDING")
_CUES = (*_DEEDS, *_WEAK, Tag.STACK)
_GLUE = tags("LINK AT MORE THE MY STACK IS NOW HEDGE BEHIND BACK BE OBJECT_ME")
# What makes an amount after it something else's.
_RIVALS = tags("ACT PLAY PERSON GOODS CARDS STREET WAITING AMOUNT SPENT TIP BONUS STOP_LOSS SEAT")
_NOUNS = tags("WORD GOODS POKER PLAY STREET THING OUTSIDER PLACE CARDS")
_HARMLESS = (
    *tags("ME BE HAVE MY NOW YES NO CORRECTION UNDO REQUEST HEDGE CLOCK BACK LINK STACK MORE AMOUNT NOTE"),
    *tags("DURATION STAKES BREAK BUST THE"),
    *_DEEDS,
    *FEELINGS,
)
# The smallest figure that is a stack without saying so: "at 11" is a time, and "down to 5" is players.
LEAST = 13


def read_money(clauses: Sequence[Clause], index: int) -> Iterator[Money | Placing]:
    clause = clauses[index]
    if not clause.happened or clause.has(Tag.GAMBLING):
        return
    if clause.has(Tag.STACKED_ME) and any(other.has(Tag.REBUY, Tag.BUY_IN) for other in clauses[index:][:4]):
        yield Money("bust")
    if isinstance(clause.subject, Mention):
        yield from _villains_stack(clause, clause.subject)
        return
    impersonal = clause.terms[0].words in ("it", "there")
    for term in clause.terms if clause.subject == "hero" or impersonal else []:
        if term.tag is Tag.AMOUNT:
            found = _read_amount(clause, term) or _before_topping_up(clauses, index, term)
        else:
            found = None if impersonal else _read_without_amount(clause, term)
        if found:
            yield found


def unclear_money(clause: Clause, earlier: Sequence[Clause]) -> Unclear | None:
    """Talk of the hero's chips that came to no fact. Its cue may stand in an `earlier` clause."""
    if (
        not clause.happened
        or clause.subject != "hero"
        or clause.has(*tags("GOODS WAITING TRAVEL BACK WAS GAMBLING"))
    ):
        return None
    figure = clause.has(Tag.GARBLED) or any(term.value.value >= 20 for term in clause.all(Tag.AMOUNT))
    cued = clause.has(*_DEEDS, *tags("STACK STANDING UP DOWN ACT SPENT BEHIND")) or any(
        other.happened and other.subject == "hero" and other.has(*_DEEDS) for other in earlier
    )
    return Unclear(clause.text) if figure and (cued or clause.explicit) else None


def _read_amount(clause: Clause, term: Term) -> Money | None:
    if not counts_chips(clause, term):
        return None
    cue, way = _governor(clause.before(term))
    if cue is None or not _is_heros(clause, cue):
        return _by_what_follows(clause, term)
    if cue.tag in _DEEDS:
        return _deed(clause, cue, term.value, way)
    if leads_with(clause.after(term), Tag.MORE) or "another" in way:
        return Money("add_on", term.value) if cue.words == "got" else None  # "got 200 more"
    return _standing(clause, cue, term.value, way) or _by_what_follows(clause, term)


def _governor(before: Sequence[Term]) -> tuple[Term | None, list[str]]:
    """The cue that an amount after these terms belongs to, and the words from that cue on.

    A deed outranks a nearer weak cue ("cashed out at 600"), and reaches over more words.
    """
    found: tuple[Term | None, list[str]] = (None, [])
    strays = 0
    for at in reversed(range(max(len(before) - 7, 0), len(before))):
        term = before[at]
        if term.tag in _RIVALS or (term.tag is Tag.ME and found[0]):
            break
        way = [word for other in before[at:] for word in other.words.split()]
        if term.tag in _DEEDS and not (term.tag is Tag.OUT and any_of(before[:at], Tag.CASH_OUT)):
            return (term, way) if not strays or way[-1] in words.TO_AN_AMOUNT or not found[0] else found
        adjective = strays == 1 and any_of(before[at:], Tag.THE, Tag.MY)  # "down to a measly 120"
        on = term.words in ("on", "with") and (not at or before[at - 1].tag in (Tag.BE, Tag.NOW))
        if (term.tag in _CUES or on) and (not strays or adjective or term.tag is Tag.STACK):
            found = (term, way) if found[0] is None or found[0].tag in (Tag.AT, Tag.LINK) else found
        elif term.tag not in _GLUE and term.tag is not Tag.ME:
            strays += 1
    return found


def _standing(clause: Clause, cue: Term, amount: Amount, way: list[str]) -> Money | None:
    sure = "stack" in way or cue.tag is Tag.STACK or amount.currency or amount.unit
    if not (sure or amount.value >= LEAST or not amount.value):
        return None
    if cue.tag is Tag.HAVE and _could_be_a_pair(amount) and not _has_left(clause):
        return None
    if cue.words == "got" and clause.says(("cage", "cashier", "desk")):
        return None  # chips bought there, or cash paid out
    if "up" in way and "to" in way and clause.says(("pocket", "wallet", "cash")):
        return Money("fill", amount)  # "made it up to 500 out of my wallet"
    if cue.tag is Tag.HAVE and clause.says(("for",)) and clause.terms[-1].words == "chips":
        return Money("cash_out", amount)  # "got 918 for my chips"
    if cue.tag in (Tag.UP, Tag.DOWN) and not {"to", "at"} & set(way):
        return Money("net", _signed(amount, cue))
    return Money("net" if amount.sign else "count", amount)


def _deed(clause: Clause, cue: Term, amount: Amount, way: list[str]) -> Money | None:
    kind = _DEEDS[cue.tag]
    if (cue.tag is Tag.OUT or way[0] in words.LOOSE_BUYING) and clause.has(
        *tags("ACT PLAY GOODS CARDS STREET")
    ):
        return None
    if kind == "cash_out":
        rest = way[len(cue.tokens) :]
        sign = -1 if {"down", "stuck"} & set(rest) else "up" in rest or way[0].startswith("book")  # a result
        return (
            None
            if _is_a_time(amount, way, clause)
            else Money(kind, amount._replace(sign=amount.sign or sign))
        )
    if amount.value < 5 and not amount.currency:
        return None
    if kind != "buy_in":
        return Money(
            "fill" if "to" in way[len(cue.tokens) :] else kind, amount, busted={"back", "in"} <= set(way[:3])
        )
    if clause.has(Tag.MORE, Tag.BACK):
        return Money("rebuy", amount)
    return Money("buy_in" if way[0].startswith("b") and not clause.has(Tag.BEHIND) else "total", amount)


def _by_what_follows(clause: Clause, term: Term) -> Money | None:
    """ "400 behind", "£80 up", "300 rebuy", "bought 200 more", "990 in my stack"."""
    amount: Amount = term.value
    after = clause.after(term, skipping=tags("LINK MY IS NOW"))
    lead = clause.before(term, skipping=(*_HARMLESS, Tag.AT))
    verb = lead[0].words if lead else ""
    if clause.has(*_DEEDS) and not (len(after) == 1 and after[0].tag in _DEEDS):
        return None
    if _is_put_on(clause, verb, after) and not any_of(lead, *_RIVALS):
        return Money("add_on", amount) if amount.value >= LEAST else None
    if clause.says(("behind",)) and any(now.words.startswith("on ") for now in clause.all(Tag.NOW)):
        return None if lead else Money("net", amount._replace(sign=-1))  # "30 behind on the night"
    if (leads_with(after, Tag.STACK) and (clause.explicit or not lead)) or (
        _has_left(clause) and (not lead or verb == "had" or clause.terms[-1].words == "left")
    ):
        return None if any_of(lead, *_RIVALS) or clause.has(Tag.DOWN) else Money("count", amount)
    if (
        len(lead) == 1
        and verb in words.BEFORE_A_FIGURE
        and not after
        and not clause.says(("for", "in", "to"))
    ):
        return Money(words.BEFORE_A_FIGURE[verb], amount) if amount.value >= LEAST else None
    return None if lead or clause.subject != "hero" else _with_no_verb(clause, amount, after)


def _is_put_on(clause: Clause, verb: str, after: list[Term]) -> bool:
    """ "Bought 200 more", and whatever the verb, "whacked another 150 on the table"."""
    more = clause.has(Tag.MORE) and not clause.says(("again",))
    to_the_stack = leads_with(after, Tag.BEHIND, Tag.STACK) or clause.says(("top", "runner"))
    if verb == "put" and clause.says(("on",)) and not after:
        return True
    if verb in words.LOOSE_BUYING:
        return more or (to_the_stack and verb not in ("got", "took"))
    return more and (verb == "had" or (bool(verb) and to_the_stack and clause.in_past_tense))


def _with_no_verb(clause: Clause, amount: Amount, after: list[Term]) -> Money | None:
    if leads_with(after, *_DEEDS):
        return Money(_DEEDS[after[0].tag], amount._replace(sign=0))
    if leads_with(after, Tag.UP, Tag.DOWN) and not any_of(after, Tag.AMOUNT):
        return Money("net", _signed(amount, after[0]))
    if not amount.value and len(clause.terms) == 1:
        return Money("bust")
    if amount.sign:
        return Money("net", amount) if clause.has(Tag.NOW, Tag.ME, Tag.STANDINGS) else None
    now = clause.says(("now", "currently")) and amount.value >= LEAST and not clause.has(Tag.LINK)
    return Money("count", amount) if now else None


def _before_topping_up(clauses: Sequence[Clause], index: int, term: Term) -> Money | None:
    """ "I was down to 112" is no count, unless it is why "I topped up to 200"."""
    clause = clauses[index]
    was = [other.words for other in clause.before(term, skipping=tags("ME LINK AT STANDING"))]
    later = [other for other in clauses[index + 1 : index + 4] if other.sentence == clause.sentence]
    buys = any(
        other.happened and other.subject == "hero" and other.has(Tag.ADD_ON, Tag.REBUY) for other in later
    )
    told = (was == ["was"] and clause.has(Tag.AT, Tag.STANDING)) or (was == ["had"] and _has_left(clause))
    return Money("count", term.value) if told and buys and counts_chips(clause, term) else None


def _read_without_amount(clause: Clause, cue: Term) -> Money | None:
    after = clause.after(cue, skipping=(Tag.NOW,))
    if cue.words in ("stacked", "broke") and len(clause.terms) == 1:
        return Money("bust")
    if cue.tag not in (*_DEEDS, Tag.BUST, Tag.EVEN) or not _is_heros(clause, cue):
        return None
    if cue.tag is Tag.EVEN:
        return Money("net", Amount.zero())
    if cue.tag is Tag.BUST:  # but not "busted flush draw"
        return None if leads_with(after, *tags("POKER THE PERSON MY PLAY")) else Money("bust")
    if cue.tag is Tag.OUT:
        said = not after and cue.words in words.GOING and (clause.explicit or len(clause.terms) == 1)
    else:
        loose = (cue.tag is not Tag.REBUY and cue.tokens[0].word in words.LOOSE_BUYING) or cue.words.endswith(
            (" for", " with")
        )
        said = (
            not loose
            and not clause.has(Tag.AMOUNT)
            and all(term.tag in (*_HARMLESS, Tag.EVEN) for term in after)
        )
    return Money(_DEEDS[cue.tag]) if said else None


def _villains_stack(clause: Clause, who: Mention) -> Iterator[Placing]:
    """How deep a villain is. What they won, lost or added does not say."""
    term = clause.first(Tag.AMOUNT)
    if term is None or clause.has(*tags("PLAY ACT CASH_OUT LEFT")) or not counts_chips(clause, term):
        return
    cue, way = _governor(clause.before(term))
    deep = term.value.value >= LEAST and not _could_be_a_pair(term.value)
    if cue and cue.tag in tags("STACK STANDING HAVE AT REBUY") and deep and "another" not in way:
        yield Placing(who, stack=term.value)


def _is_heros(clause: Clause, cue: Term) -> bool:
    """Whether all that stands before the cue leaves the hero as its subject."""
    before = clause.before(cue, skipping=_HARMLESS)
    if not before or any_of(clause.before(cue)[-1:], Tag.MY):
        return clause.subject == "hero"
    if before[-1].tag is Tag.IS and any_of(clause.before(before[-1])[-1:], Tag.STACK):  # "my stack's down to"
        return _is_heros(clause, clause.before(before[-1])[-1])
    if (
        cue.tag is not Tag.STACK
        and any_of(before[-1:], Tag.IS, Tag.WAS)
        and not any_of(clause.before(cue), Tag.BUST)
    ) or any_of(before, *tags("PERSON THING OUTSIDER GOODS WAITING")):
        return False
    if cue.tag is Tag.STACK:  # "the correct count", but not "the biggest stack"
        return not clause.has(Tag.POKER) and not any(t.is_rare or t.words.endswith("est") for t in before)
    if cue.tag in (*_WEAK, Tag.OUT, Tag.LINK) or cue.words in ("out for", "out with"):
        # "Won a couple, back up to 340" and "I've crawled up to 340", but not "bet it up to 40".
        crept = clause.explicit and all(term.tag is Tag.WORD for term in before)
        return cue.tag is Tag.STANDING and (crept or before[0].words in words.SWINGS)
    return not before[-1].is_rare and (clause.explicit or not any(term.is_rare for term in before))


def counts_chips(clause: Clause, amount: Term) -> bool:
    """ "400 now" does; "40 emails", "60 in that hand" and "550 left on my car" do not."""
    after = [term for term in clause.after(amount) if term.words != "left"]
    if not leads_with(after, Tag.LINK):
        a_noun = leads_with(after, *_NOUNS) and after[0].at == amount.end
        return not a_noun or after[0].words in words.AFTER_A_COUNT
    return not any(
        term.tag in tags("THAT_HAND GOODS STREET CARDS")
        or (
            term.words in words.NOT_THE_STACK
            and [t.words for t in after] != ["in", "hand"]
            and not (term.words in ("pocket", "wallet") and after[0].words != "in")
        )
        or (term.tag is Tag.PERSON and term.value.pronoun is None)
        for term in after[:4]
    )


def _is_a_time(amount: Amount, way: list[str], clause: Clause) -> bool:
    """ "Cashing out at 11", "… at 1130", "… in 20"."""
    if amount.currency or way[-1] not in ("at", "in", "by"):
        return 0 < amount.value < 5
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
