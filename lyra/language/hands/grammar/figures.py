"""What a figure is: a size, a stack, a pot, a count of players or nothing, by the words around it."""

from lyra.language.amounts import Amount
from lyra.language.hands.grammar.facts import Size
from lyra.language.hands.grammar.mentions import crowd
from lyra.language.hands.grammar.results import gain
from lyra.language.hands.grammar.sizes import give_size, size_of
from lyra.language.hands.grammar.telling import Telling
from lyra.language.hands.grammar.verbs import act_on

_FEES = ("rake", "jackpot_drop", "tip")
_MOVES_CHIPS = "'put|puts|throw|throws|threw|slide|slides|slid|toss|tosses"
_SHORTEST_STACK = 12  # big blinds


def figure(t: Telling, amount: Amount) -> None:
    if amount.currency and t.hand.currency == t.table.currency:
        t.hand.currency = amount.currency
    if _counts_players(t, amount):
        t.make_subject(crowd(t, int(amount.value)))
        return
    is_a_pronoun = t.term.word == t.term.last == "one"
    if (
        is_a_pronoun
        or t.precedes("count")
        or t.follows("money:elsewhere")
        or t.governor.is_("position setup")
    ):
        return
    money = t.money(amount)
    if money is not None and (gain(t, amount, money) or _named(t, money)):
        return
    sized = next((act for act in reversed(t.acts[-3:]) if act.size), None)
    if sized and t.follows_a_correction():
        sized.size = size_of(t, t.term)
    elif t.act:
        give_size(t, t.act, size_of(t, t.term))
    elif amount.unit == "x" and t.follows("someone"):
        act_on(t, "raise").size = size_of(t, t.term)  # "I 3x it"
    elif t.follows("and") and t.precedes("link:in", "street") and sized and sized is t.acts[-1]:
        act_on(t, sized.verb).size = size_of(t, t.term)  # "20 on the flop and 50 on the turn"
    elif _is_a_bet(t, money):
        act_on(t, "bet").size = size_of(t, t.term)
    elif money is not None:
        _stack(t, money, is_named=False)


def share(t: Telling) -> None:
    """A share of the pot in words."""
    if t.act is None and t.term.word in ("pot", "psb") and not t.term.article:
        act_on(t, "bet")
    if t.act:
        give_size(t, t.act, Size(share=f"{t.term.value}%"))


def stakes(t: Telling) -> None:
    """Blinds, or the "2/3" of "he bets 2/3"."""
    told, hand = t.term.stakes, t.hand
    assert told
    small, big, *straddles = told.blinds
    if t.act and t.follows("verb"):
        give_size(t, t.act, Size(share=f"{100 * small / big:.0f}%"))
    elif t.street == "preflop" or t.corrects or hand.big_blind is None:
        hand.small_blind, hand.big_blind = small, big
        hand.straddles = [*straddles] or hand.straddles
        hand.currency = told.currency or hand.currency


def _counts_players(t: Telling, amount: Amount) -> bool:
    """The 2 of "2 folds" or "I bet 20, two call"."""
    is_a_subject = t.follows("break get") or (t.term.word.isalpha() and not t.follows("verb link"))
    return (
        amount.value in range(1, 10)
        and not amount.unit
        and t.precedes("verb:call|fold|limp")
        and is_a_subject
    )


def _is_a_bet(t: Telling, money: int | None) -> bool:
    """A size with no verb of betting: "he goes 45", "I put out 60", "flop K72, CO 25"."""
    if t.follows("break cards") and t.precedes("comma stop verb:call|fold") and t.street != "preflop":
        is_unbet = all(act.verb == "check" for act in t.acts[-4:] if act.street == t.street)
        return is_unbet and t.ahead("break").is_("verb count figure")  # "turn 5. $40, call"
    if t.subject is None:
        return False
    if t.follows("do"):
        return t.follows(_MOVES_CHIPS) and not t.precedes("verb")
    is_no_stack = t.street != "preflop" or not _could_be_a_stack(t, money or 0)
    is_beside = t.follows("someone") and t.precedes("break") and not t.has_acted
    return t.follows("'goes|go|went|gone") or (is_no_stack and is_beside)


def _named(t: Telling, money: int) -> bool:
    """A figure with a name beside it: "400 effective", "the rake was 5", "with 250 behind"."""
    before, after, hand = t.behind("be bracket link:of object"), t.after(), t.hand
    names = [before.value] if before.kind == "money" else []
    if after.kind == "money" and (not t.after(2).amount or after.value == "effective"):
        names.append(after.value)
    awaits_a_size = t.act is not None and t.act.size is None and t.follows("verb link:to|for")
    if "effective" in names and not (awaits_a_size and after.word != "eff"):
        is_at_the_start = t.street == "preflop" or after.word.startswith("eff")
        if t.corrects or (hand.effective_stack is None and is_at_the_start):
            hand.effective_stack = money
    elif fee := next((name for name in names if name in _FEES), None):
        setattr(hand, fee, money)
    elif "final_pot" in names:
        hand.pot = money
    elif "stack" in names and not awaits_a_size:
        _stack(t, money, is_named=True)
    else:
        return "pot" in names and not awaits_a_size
    return True


def _could_be_a_stack(t: Telling, money: int) -> bool:
    return money >= _SHORTEST_STACK * (t.hand.big_blind or 100)


def _stack(t: Telling, money: int, *, is_named: bool) -> None:
    """What a player has counts as their stack only before they have put any of it in."""
    near = t.just_mentioned(within=3)
    who = near or t.subject
    if who is None or not (is_named or _could_be_a_stack(t, money)):
        return
    is_theirs = is_named or t.follows("hold link:with") or (near and t.follows("bracket someone comma"))
    has_acted = any(act.who is who or (who.is_hero and act.who.is_hero) for act in t.acts[-20:])
    if is_theirs and ((t.street == "preflop" and not has_acted) or (t.amends and not t.acts)):
        who.stack = who.stack or money
        t.extend_mention(who)
