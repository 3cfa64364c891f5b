"""The size of a bet: money, big blinds, a multiple or a share of the pot."""

from lyra.language.hands.grammar.facts import ANSWERS, Act, Size
from lyra.language.hands.grammar.telling import Telling
from lyra.language.hands.words.terms import Term

_MOST_POTS = 3  # "bets 2 pot" is a multiple, and "bets 40 pot is 90" is not


def size_of(t: Telling, term: Term) -> Size:
    amount = term.amount
    assert amount
    is_a_multiple = amount.unit == "x" or (
        amount.value <= _MOST_POTS and not amount.currency and not amount.unit
    )
    if is_a_multiple and term is t.term and t.precedes("'pot"):
        return Size(share=f"{amount.value * 100:.0f}%")
    if amount.unit or (term.bare and t.table.bare_sizes == "percent"):
        return Size(share=f"{amount.value}{amount.unit or '%'}", bare=term.bare)
    return Size(amount.minor, bare=term.bare, more=term is t.term and t.precedes("money:more"))


def give_size(t: Telling, act: Act, size: Size) -> None:
    """A call's or a fold's figure is the bet it faced. Of a raise's two, the one after "to" is its own."""
    raised_to = t.follows("link:to")
    if t.follows("link:with|in") or (act.size and t.follows("'into|of")):
        return
    if act.verb in ANSWERS:
        act.faced = size if raised_to or act.faced is None else act.faced
    elif act.size is None or (act.size.share and size.amount and not act.answers):
        act.size, act.raised_to = size, raised_to
    elif raised_to and not act.raised_to and not (t.before(2).is_("verb") and act.verb == "reraise"):
        act.faced = act.size if act.answers or act.verb.startswith("check") else None
        act.size, act.raised_to = size, True
    elif act.answers:
        act.faced = size
