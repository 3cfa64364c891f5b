"""Money in a clause: whose it is, and what happened to it."""

from collections.abc import Iterator, Sequence

from lyra.language.amounts import Amount
from lyra.language.messages.clauses import Clause
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.facts import Apart, Fact, Limit, Money, MoneyKind, Placing, Unclear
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
# Words so common that they tell a stack only in a clause that holds nothing else.
_WEAK = (Tag.AT, Tag.HAVE, Tag.UP, Tag.DOWN, Tag.STANDING, Tag.OUT)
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
    *(Tag.CLOCK, Tag.BACK, Tag.LINK, Tag.STACK, Tag.MORE, Tag.AMOUNT, Tag.NOTE, Tag.DURATION, Tag.STAKES),
    *_DEEDS,
    *FEELINGS,
)
_AFTER = (
    *_BEFORE,
    Tag.BEHIND,
    Tag.UP,
    Tag.DOWN,
    Tag.AT,
    Tag.STANDINGS,
    Tag.TRAVEL,
    Tag.BREAK,
    Tag.GATOR,
    Tag.WH,
)
# The smallest figure that is a stack without saying so: "at 11" is a time, and "down to 5" is players.
_LEAST = 13


def read_money(clause: Clause, following: Clause | None) -> Iterator[Fact]:
    if not clause.happened or clause.subject == "other":
        return
    if isinstance(clause.subject, Mention):
        yield from _villain_money(clause, clause.subject)
        return
    if apart := _apart(clause):
        yield apart
        return
    done = 0
    for term in clause.terms:
        if term.start >= done and (found := _read_cue(clause, term, following)):
            fact, done = found
            yield fact


def read_limit(clauses: Sequence[Clause]) -> Limit | None:
    """A stop-loss or a time limit. These are plans by nature, so the mood matters little."""
    for index, clause in enumerate(clauses):
        cue = clause.first(Tag.STOP_LOSS, Tag.TIME_LIMIT)
        neighbours = [
            other for other in clauses[max(index - 1, 0) : index + 2] if other.sentence == clause.sentence
        ]
        vow = (
            clause.has(Tag.IF)
            and clause.subject == "hero"
            and any(c.has(Tag.OUT, Tag.CASH_OUT) for c in neighbours)
        )
        if vow and not cue and not any(other.mood in ("question", "negated") for other in neighbours):
            cue = next((t for t in clause.terms if t.tag is Tag.DOWN or t.words == "lose"), None)
        if cue is None or clause.mood in ("question", "negated", "past") or clause.has(Tag.HEDGE, Tag.MORE):
            continue
        figure = clause.first(Tag.AMOUNT, Tag.DURATION, Tag.CLOCK, Tag.COUNT)
        if figure is None or any(
            term.tag in (Tag.WORD, Tag.ACT) and term.words in ("hit", "blew", "broke", "past")
            for term in clause.terms
        ):
            continue
        if figure.tag is Tag.DURATION:
            return Limit(minutes=figure.value)
        if cue.tag is Tag.TIME_LIMIT:
            return Limit(clock=f"{figure.value.value}" if figure.tag is Tag.AMOUNT else figure.words)
        if figure.tag is Tag.AMOUNT:
            return Limit(loss=figure.value)
        if figure.value and ("buy" in figure.words or "bullet" in figure.words):
            return Limit(buy_ins=int(figure.value.value))
    return None


def amount_after(clause: Clause, cue: Term) -> tuple[Term, list[str]] | None:
    """The amount that a cue leads to, and the words on the way."""
    between: list[str] = []
    for term in clause.after(cue):
        if term.tag is Tag.AMOUNT:
            return term, between
        if term.tag not in _BETWEEN and term.words not in (
            "session",
            "table",
            "game",
            "cage",
            "night",
            "full",
        ):
            return None
        between += term.words.split()
    return None


def _read_cue(clause: Clause, cue: Term, following: Clause | None) -> tuple[Fact, int] | None:
    if cue.tag is Tag.AMOUNT:
        return _amount_first(clause, cue)
    if cue.tag is Tag.EVEN and _is_heros(clause, cue):
        return Money("net", Amount.zero()), cue.end
    on = cue.words in ("on", "with") and any(
        term.tag in (Tag.BE, Tag.NOW) for term in clause.before(cue)[-1:]
    )
    if not (cue.tag in _DEEDS or cue.tag in (*_WEAK, Tag.STACK) or on) or not _is_heros(clause, cue):
        return None
    if cue.tag in _DEEDS:
        return _deed(clause, cue, following)
    if not (found := amount_after(clause, cue)):
        return None
    term, between = found
    amount: Amount = term.value
    sure = cue.tag is Tag.STACK or "stack" in between or amount.currency or amount.unit
    if "another" in between or not (sure or amount.value >= _LEAST or amount.value == 0):
        return None
    if not _ends_cleanly(clause, term) and not (cue.tag is Tag.STACK and cue.words == "stack"):
        return None
    if cue.tag is Tag.HAVE and _is_pair(amount) and not (sure or clause.has(Tag.BEHIND)):
        return None
    if cue.tag in (Tag.UP, Tag.DOWN) and not {"to", "at"} & set(between):
        return Money("net", amount._replace(sign=1 if cue.tag is Tag.UP else -1)), term.end
    return Money("net" if amount.sign else "count", amount), term.end


def _deed(clause: Clause, cue: Term, following: Clause | None) -> tuple[Fact, int] | None:
    kind = _DEEDS[cue.tag]
    after = clause.after(cue)
    if kind == "bust":
        # "Busted flush draw" is no bust.
        return (
            None
            if after and after[0].tag in (Tag.POKER, Tag.THE, Tag.PERSON, Tag.MY, Tag.PLAY)
            else (Money("bust"), cue.end)
        )
    if kind == "cash_out" and after and after[0].tag in (Tag.UP, Tag.DOWN, Tag.EVEN):
        return Money(kind), cue.end  # the result follows as a fact of its own
    found = amount_after(clause, cue)
    if (
        found is None
        and not after
        and following
        and following.happened
        and following.terms[0].tag is Tag.AMOUNT
    ):
        found = (following.terms[0], []) if len(following.terms) == 1 else None  # "Rebuy. 300."
    if found is None:
        plain = cue.words.split()[0] not in (
            "add",
            "added",
            "adding",
            "got",
            "took",
            "put",
            "bought",
            "grabbed",
            "booked",
        )
        alone = all(term.tag in (*_AFTER, Tag.THE) for term in after)
        if cue.tag is Tag.OUT:
            plain = clause.explicit and not after and cue.words in ("leaving", "quitting")
        return (Money(kind), cue.end) if plain and alone else None
    term, between = found
    amount: Amount = term.value
    words = [*cue.words.split(), *between]
    if kind == "cash_out" and not amount.currency and _is_a_time(amount, words, clause):
        return None
    if (cue.tag is Tag.OUT or words[0] in ("add", "added", "got", "took")) and not _ends_cleanly(
        clause, term
    ):
        return None
    if amount.sign and kind == "cash_out" or words[0] in ("booked", "booking") and not amount.sign:
        return Money("cash_out", amount._replace(sign=amount.sign or 1)), term.end
    if kind in ("add_on", "rebuy") and between[-1:] == ["to"]:
        kind = "fill"
    elif kind == "buy_in" and (clause.has(Tag.MORE) or clause.has(Tag.BACK)):
        kind = "rebuy"
    elif kind == "buy_in" and (not words[0].startswith("b") or clause.has(Tag.BEHIND)):
        kind = "total"
    return Money(kind, amount), term.end


def _amount_first(clause: Clause, term: Term) -> tuple[Fact, int] | None:
    """ "400 behind", "£80 up", "+250 tonight", "300 rebuy", or a number alone."""
    amount: Amount = term.value
    after = [other for other in clause.after(term) if other.tag is not Tag.LINK]
    tag = after[0].tag if after else None
    lead = [other for other in clause.before(term) if other.tag not in (Tag.AT, Tag.THE)]
    if any(other.tag not in _BEFORE or other.tag in _DEEDS for other in lead):
        return None
    if tag in (Tag.REBUY, Tag.ADD_ON, Tag.CASH_OUT, Tag.BUY_IN, Tag.OUT) and len(after) == 1:
        return Money(_DEEDS[after[0].tag], amount._replace(sign=0)), after[0].end
    if tag in (Tag.UP, Tag.DOWN) and not amount_after(clause, after[0]):
        return Money("net", amount._replace(sign=1 if tag is Tag.UP else -1)), after[0].end
    if not _ends_cleanly(clause, term):
        return None
    if amount.sign and (clause.has(Tag.NOW, Tag.ME) or tag is Tag.STANDINGS):
        return Money("net", amount), term.end
    if tag in (Tag.BEHIND, Tag.STACK) or (
        amount.value >= _LEAST and not clause.has(Tag.LINK) and any(t.words == "now" for t in clause.terms)
    ):
        return Money("count", amount), term.end
    return None


def _apart(clause: Clause) -> Apart | None:
    amounts = [term for term in clause.terms if term.tag is Tag.AMOUNT]
    if len(amounts) != 1 or amounts[0].value.unit:
        return None
    amount, goods = amounts[0].value, clause.first(Tag.GOODS)
    if (
        clause.has(Tag.BONUS)
        and not clause.has(Tag.IS)
        and (
            len(clause.terms) < 4 or clause.in_past_tense or clause.explicit or clause.terms[0].words == "hit"
        )
    ):
        return Apart("jackpot", amount, clause.text)
    if clause.has(Tag.TIP) and not clause.has(Tag.IS):
        return Apart("tip", amount, goods and goods.words)
    spent = clause.first(Tag.SPENT)
    if (spent and (goods or spent.words.startswith(("expense", "spent")))) or (
        goods and len(clause.terms) == 2
    ):
        return (
            None
            if clause.has(Tag.PLAY, Tag.STREET, Tag.POKER, Tag.CARDS)
            else Apart("expense", amount, goods.words if goods else clause.text)
        )
    if goods and clause.has(Tag.OBJECT_ME) and any(term.words == "cost" for term in clause.terms):
        return Apart("expense", amount, goods.words)
    return None


def _villain_money(clause: Clause, who: Mention) -> Iterator[Fact]:
    """How deep a villain is. What they won, lost or added does not say."""
    for cue in clause.terms:
        if cue.tag in (Tag.PLAY, Tag.ACT, Tag.CASH_OUT, Tag.LEFT):
            return
        tells = cue.tag in (Tag.STACK, Tag.STANDING, Tag.HAVE, Tag.AT, Tag.REBUY, Tag.BUY_IN, Tag.SIT)
        if tells and (found := amount_after(clause, cue)) and not _is_pair(found[0].value):
            if "another" not in [*cue.words.split(), *found[1]] and found[0].value.value >= _LEAST:
                yield Placing(who, stack=found[0].value)
            return


def unclear_money(clause: Clause) -> Unclear | None:
    """Talk of the hero's money that came to no fact."""
    if not clause.happened or clause.subject != "hero" or clause.has(Tag.GOODS, Tag.WAITING):
        return None
    amounts = [term.value for term in clause.terms if term.tag is Tag.AMOUNT]
    sizeable = any(amount.value >= 20 for amount in amounts)
    cued = (
        clause.has(Tag.STACK, Tag.STANDING, Tag.UP, Tag.DOWN, Tag.ACT, Tag.SPENT, Tag.BEHIND, *_DEEDS)
        or clause.explicit
    )
    spelt_out = clause.has(Tag.STACK, Tag.AT, *_DEEDS) and any(
        t.tag is Tag.COUNT and t.value is None and t.words[:5] not in ("table", "numbe") for t in clause.terms
    )
    return (
        Unclear(clause.text)
        if (sizeable and cued and not clause.has(Tag.TRAVEL, Tag.BACK, Tag.WAS)) or spelt_out
        else None
    )


def _is_heros(clause: Clause, cue: Term) -> bool:
    """Whether all that stands before the cue leaves the hero as its subject."""
    before = [term for term in clause.before(cue) if term.tag not in _BEFORE]
    if not before:
        return True
    if before[-1].tag in (Tag.IS, Tag.WAS) or any(
        term.tag in (Tag.PERSON, Tag.THING, Tag.GOODS, Tag.WAITING) for term in before
    ):
        return False
    if cue.tag is Tag.STACK:
        return all(term.tag is not Tag.WORD or is_everyday(term.words) for term in before) and not clause.has(
            Tag.POKER
        )
    if cue.tag in (Tag.AT, Tag.HAVE, Tag.OUT):
        return False
    if cue.tag in _WEAK:  # "won a couple, back up to 340"; not "bet it up to 40"
        return cue.tag is Tag.STANDING and before[0].words in (
            "won",
            "lost",
            "doubled",
            "dropped",
            "bled",
            "grinding",
        )
    return clause.explicit or all(term.tag is not Tag.WORD or is_everyday(term.words) for term in before)


def _ends_cleanly(clause: Clause, amount: Term) -> bool:
    """Whether the amount counts chips: "400 now", but not "40 emails" or "60 in that hand"."""
    after = clause.after(amount)
    if not after or after[0].tag is not Tag.LINK:
        return not after or after[0].tag in _AFTER
    return not clause.has(Tag.THAT_HAND, Tag.GOODS, Tag.PERSON, Tag.STREET, Tag.CARDS) and not any(
        term.words
        in (
            "hand",
            "pot",
            "one",
            "tickets",
            "sports",
            "blackjack",
            "slots",
            "roulette",
            "craps",
            "pocket",
            "wallet",
            "car",
        )
        for term in after
    )


def _is_a_time(amount: Amount, words: list[str], clause: Clause) -> bool:
    if words[-1] in ("in", "by") and not clause.in_past_tense:
        return amount.value <= 90 or words[-1] == "by"
    could_be = amount.value <= 12 or (amount.value <= 1259 and amount.value % 100 in (0, 15, 30, 45))
    return words[-1] == "at" and (amount.value <= 12 or (could_be and not clause.in_past_tense))


def _is_pair(amount: Amount) -> bool:
    return not amount.currency and amount.value in range(22, 100, 11)
