"""Verbs of betting, and the figures that go with them or stand alone."""

from dataclasses import replace

from lyra.language.amounts import Amount
from lyra.language.hands.facts import Act, Gain, Result, Size, Who
from lyra.language.hands.telling import Telling
from lyra.language.hands.terms import Term

_AGGRESSIVE = ("bet", "lead", "raise", "open", "reraise", "shove", "pot", "check raise", "check shove", "limp raise", "continue")
_ANSWERS = ("call", "fold", "check call", "check fold", "limp call", "limp fold", "pay", "muck")


def verb(t: Telling) -> None:
    term = t.term
    t.promised = t.promised if t.promised != "whole" else None
    if t.sums_up:
        return
    if _is_a_noun(t):
        _noun(t)
    elif t.before()("get") and (term.is_past or term.word in ("3bet", "4bet", "3b", "4b", "3", "4", "three", "four", "bet", "x/r")) or (
        t.before()("be") and term.is_past and t.subject and t.subject.is_hero
    ):
        _by_someone_else(t)
    elif _passes_the_turn(t):
        if term.value == "check":
            t.add(Act(Who("crowd"), t.street, "checks to"))
        t.end_clause()
        t.subject = None
    elif term.value == "shove" and t.act and t.act.verb in ("raise", "bet", "reraise", "check raise", "open", "shove", "call", "check call"):
        t.act.verb = {"check raise": "check shove", "call": "call", "check call": "check call"}.get(t.act.verb, "shove")
    elif t.before()("link", "to", "for", "of") or t.before()("other") and t.before(2)("link", "for") or term.word.endswith("ing") and not _is_a_gerund_of_fact(t):
        return
    elif t.before()("be") and term.is_past and t.subject is None:  # "it was raised to 10"
        _by_someone_else(t)
    else:
        _act(t)


def every_street(t: Telling) -> None:
    if t.act and t.act.verb in ("bet", "call", "check call", "check"):
        act, t.act.street = t.act, "flop"
        t.add(replace(act, street="turn"))
        t.act, t.street = t.add(replace(act, street="river")), "river"


def size(t: Telling) -> None:
    if t.act is None and t.term.word in ("pot", "psb") and t.term.last != "psb":
        _act(t, "bet")
    if t.act:
        _give_size(t, t.act, Size(share=f"{t.term.value}%"))


def figure(t: Telling) -> None:
    """An amount is a size, a stack, a pot, a result or nothing, by the words around it."""
    amount, before, after = t.term.amount, t.before(), t.after()
    assert amount
    if t.term.word == "one" and amount.value == 1 and not after("verb"):
        return
    if after("count") or before("money", "elsewhere") or t.governor("position") or t.governor("setup"):
        return
    if amount.value < 10 and not amount.unit and after("verb", "call", "fold", "limp") and t.term.word.isalpha() | before.kind.startswith(("stop", "comma", "and")) and not before.kind in ("verb", "link"):
        t.make_subject(t.mention(Who("other" if amount.value == 1 else "crowd", count=int(amount.value))))
        return
    money = _money(t, amount)
    if money is not None and (_gain(t, amount, money) or _named_figure(t, money)):
        return
    if t.follows_a_correction() and t.sized:
        t.sized.size = _size(t, amount)
    elif t.amends and not t.facts and money and t.hand.hero and t.hand.hero.net and (t.follows_a_correction() or before("be")):
        t.facts.append(Gain(t.mention(Who("hero")), money if t.hand.hero.net > 0 else -money))
    elif t.act:
        _give_size(t, t.act, _size(t, amount))
    elif t.governor.kind in ("do", "get") or before.word in ("goes", "go", "went") or after("verb") and t.term.article:
        _sized_without_a_verb(t, amount)
    elif money is not None:
        _stack(t, money)


def result(t: Telling) -> None:
    term, before, after = t.term, t.before(), t.after()
    outcome = term.value
    if outcome == "holds":
        if not _is_a_verdict(t):
            return
        outcome = "won"
    if t.term.article and t.term.word not in ("chop", "split") and not t.governor("get") and not t.governor("do") or before("link", "to", "for") or term.word.endswith("ing") and not before.kind in ("subject", "and", "comma"):
        return
    if any(each("scope", "session") for each in t.clause_ahead()):
        t.governor = Term("scope")
        return
    is_told_of = t.subject and (before.kind in ("and", "but") or t.mentioned_at >= t.at - 2 or not (t.has_acted or t.subject.cards))
    who = t.subject if t.subject and (is_told_of or term.is_third_person) else t.mention(Who("teller"))
    if outcome == "mine":
        who = t.mention(Who("hero"))
    if before("made") and not t.before(2)("owner") and not t.before(2)("link", "with") and t.governor.kind not in ("hold", "show"):
        who = t.mention(Who("hero"))  # "boat good"
    if outcome == "beats":
        passive = before.kind in ("get", "be") or after("link", "by") or term.word in ("cracked", "coolered", "felted", "stacked") and after.kind in ("stop", "comma", "and", "link", "other")
        if before("be") and term.word == "beat":
            return
        outcome = "lost" if passive else "won"
        if not passive and (term.last in ("me", "us") or after("object", "hero") or after("owner", "hero")):
            who, outcome = t.mention(Who("hero")), "lost"
    t.facts.append(Result(who, "won" if outcome == "mine" else outcome))
    t.act, t.governor, t.has_acted = None, Term("result", outcome, term.word, term.last), True


def _is_a_verdict(t: Telling) -> bool:
    """ "QQ good", "I'm good" and "aces hold" say who won; "the flop is good" does not."""
    before = t.before()
    if t.term.word in ("hold", "holds", "held", "kicker"):
        return before.kind in ("subject", "value", "made", "owner", "and", "comma", "other") or before("link", "which")
    is_over = bool(t.acts) and t.acts[-1].verb in (*_ANSWERS, "check", "checks around", "shove") and (t.street == "river" or any(act.verb in ("shove", "all in together") for act in t.acts[-3:]))
    holds = before.kind in ("value", "made") and t.after().kind != "other" and not t.after()("link", "for")
    return (is_over or holds and not t.acts) and (holds or before.kind in ("subject", "and") or before.word in ("it", "hand", "kicker", "pair"))


def _is_a_gerund_of_fact(t: Telling) -> bool:
    """ "After limping", "I'm betting", "ended up calling"."""
    before = t.before()
    return before.kind in ("subject", "be") or before("link", "after") or before("and") and t.has_acted


def _is_a_noun(t: Telling) -> bool:
    term, before = t.term, t.before()
    if term.is_past and term.value != "shove" or term.value == "checks around":
        return False
    if term.article and not (before("other") and term.is_third_person):
        return True
    if before("other") and t.subject is None and term.value in _AGGRESSIVE and not term.is_third_person:
        return not (t.after().amount or t.after().cards or t.after()("link", "to"))  # "standard raise"
    owner = t.before(2) if before.kind in ("value", "size", "other") or before("position") and t.before(2).word == "'s" else before
    if owner("owner") or owner.word == "'s" and t.mentioned and t.mentioned is not t.subject:
        return True
    if term.is_third_person:
        return bool(before.amount) and term.value in ("call", "fold", "limp") and before.word.isalpha() and False
    if before.kind in ("position", "person") and t.mentioned is not t.subject and term.value in _AGGRESSIVE:
        return True
    answers = t.act and t.act.verb in _ANSWERS and before.kind in ("verb", "value", "street", "link") and not before("link", "which")
    return bool(answers and term.value in _AGGRESSIVE and not (before("value") and t.after().amount) and not (before("street") and t.after().amount)) or before("link", "after", "vs") and not term.word.endswith("ing")


def _noun(t: Telling) -> None:
    """ "Call the raise", "make the call", "get a call", "facing a 3-bet"."""
    term, act = t.term, t.act
    if act and term.value in _AGGRESSIVE and t.governor.kind != "do" and (act.verb in _ANSWERS or act.verb in ("raise", "reraise", "shove", "check raise")):
        act.answers, act.faced_verb = True, term.value
    elif t.governor("do") or t.governor("verb", "bet") and act and act.size is None and False:
        _act(t)
    elif t.governor("get") or any(t.before(steps).word in ("there", "after", "facing", "face", "faced", "faces", "over") for steps in (1, 2, 3)) and act is None:
        _by_someone_else(t)
    elif term.value == "call" and t.before()("and") and t.acts and t.acts[-1].who.kind == "other":
        _by_someone_else(t)


def _by_someone_else(t: Telling) -> None:
    near = t.mentioned if t.mentioned and t.mentioned is not t.subject and t.mentioned_at >= t.at - 2 and not t.mentioned.is_hero else None
    who = near or t.mention(Who("other" if t.street == "preflop" and t.term.value != "fold" and not (t.acts and t.acts[-1].verb == "reraise") else "he"))
    t.mentioned_at = -2
    t.act, t.governor = t.add(Act(who, t.street, t.term.value, "past")), t.term
    if (amount := t.before().amount) and t.term.article:
        t.act.size = _size(t, amount)


def _passes_the_turn(t: Telling) -> bool:
    """ "Folds to me", "it checks around to the button"."""
    after, target = t.after(), t.after(2)
    if t.term.value not in ("fold", "check", "checks around") or not after("link", "to"):
        return t.term.value == "fold" and after.word in ("around", "round") and t.subject is None
    is_someone = target.kind in ("object", "position", "person", "subject") and t.after(3).word != "'s" and not (t.after(3)("verb") and not t.after(3).is_third_person and not target("object") and not target("subject"))
    if target("subject", "hero") or target("object", "hero"):
        is_someone = True
    vague = t.subject is None or t.subject.kind in ("unsaid", "crowd") or t.has_acted or t.before()("link", "which") or t.before()("be") or t.before().kind in ("comma", "and", "get")
    return is_someone and vague and not t.before()("subject", "hero", "he", "she")


def _act(t: Telling, meaning: str | None = None) -> None:
    term, before = t.term, t.before()
    meaning = meaning or term.value
    who = t.subject
    continues = before("and") or before("but") or before.kind == "be"
    if who is None or (t.has_acted and not continues) or (before("link", "which") and before.word == "it"):
        who = t.unsaid_subject()
    elif who.is_hero and not t.has_acted and before.kind in ("comma", "and") and term.is_third_person and not any(each.word in ("h", "hero") for each in t.terms[max(0, t.at - 12) : t.at]):
        who = t.unsaid_subject()
    form = "third person" if term.is_third_person else "past" if term.is_past else "plain"
    for each in (*t.others, who):
        t.act = t.add(Act(each, t.street, meaning, form))  # type: ignore[arg-type]
    assert t.act
    if meaning == "pot":
        t.act.size = Size(share="100%")
    elif before.amount and t.term.article or before("size"):
        t.act.size = _size(t, before.amount) if before.amount else Size(share=f"{before.value}%")
    t.has_acted, t.governor = True, term
    if meaning == "pay":
        t.facts.append(Result(who, "missed"))


def _money(t: Telling, amount: Amount) -> int | None:
    if amount.currency and (t.hand.currency is None or t.table.currency != amount.currency and t.hand.currency == t.table.currency):
        t.hand.currency = amount.currency
    if amount.unit == "bb":
        return int(amount.value * t.hand.big_blind) if t.hand.big_blind else None
    return None if amount.unit else amount.minor


def _size(t: Telling, amount: Amount) -> Size:
    after = t.after()
    if after("money", "pot") and after.word == "pot" and (amount.unit == "x" or amount.value <= 3 and not amount.currency and not amount.unit):
        return Size(share=f"{amount.value * 100:.0f}%")
    if amount.unit or (t.term.bare and t.table.bare_sizes == "percent"):
        return Size(share=f"{amount.value}{amount.unit or '%'}", bare=t.term.bare)
    return Size(amount.minor, bare=t.term.bare, more=after("money", "more"))


def _give_size(t: Telling, act: Act, size: Size) -> None:
    before = t.before()
    raised_to = before("link", "to")
    if before.word in ("into", "of") and act.size or before("link", "with") or before("link", "in") and not before.word == "in":
        return
    if act.verb in _ANSWERS:
        act.faced = act.faced if act.faced and not raised_to else size
    elif act.size is None or act.size.share and size.amount and not act.answers:
        act.size, act.raised_to = size, raised_to
        t.sized = act
    elif raised_to and not act.raised_to and not (act.answers and before is not t.term and t.before(2)("verb") and act.verb != "raise"):
        act.faced = act.size if act.answers or act.verb.startswith("check") else None
        act.size, act.raised_to = size, True
    elif act.answers:
        act.faced = size


def _sized_without_a_verb(t: Telling, amount: Amount) -> None:
    """ "He goes 45", "I put out 60"."""
    if t.subject and not t.governor("get") and not t.after()("verb") and not t.governor.word.startswith(("ma", "f")):
        _act(t, "bet")
        assert t.act
        t.act.size = _size(t, amount)


def _gain(t: Telling, amount: Amount, money: int) -> bool:
    ahead = list(t.clause_ahead())
    if any(term("scope", "session") for term in (*ahead[:3], t.before(), t.before(2))) or t.governor("scope"):
        return t.act is None
    before, after, governor = t.before(), t.after(), t.governor
    before = t.before(2) if before("link", "of", "for") and t.before(2)("money") or before.kind in ("bracket", "be") else before
    in_scope = any(term("scope", "hand") for term in (*ahead[:3], t.before(2), t.before(3), t.before(4)))
    is_told_pot = after("money", "pot", "final pot") or t.after(2)("money", "pot") and after("other") or before("money", "pot")
    if amount.sign and not (t.act and t.act.size is None and t.act.verb in _AGGRESSIVE and t.before()("verb") and not t.after()("stop")):
        sign = amount.sign
    elif before.word in ("+", "plus", "minus") and t.before(2).amount:
        return False
    elif before("money", "gain", "loss") or after("money", "gain", "loss") and after.word in ("profit", "loss", "net"):
        sign = -1 if before("money", "loss") or after("money", "loss") or governor("result", "lost") else 1
    elif (before("money", "up", "down") or after("money", "up", "down") and t.act is None) and (in_scope or _is_the_last_word(t)):
        sign = 1 if before("money", "up") or after("money", "up") else -1
    elif governor("do") and governor.word in ("made", "make") and (in_scope or any(isinstance(fact, Result) for fact in t.facts[-6:]) or t.street == "river" and t.after()("stop")):
        sign = 1
    elif governor("result", "won", "lost") and not before("link", "to", "with", "in") and not before.word in ("into", "up"):
        is_collected = governor.value == "won" and (governor.word in ("wins", "collects", "collected", "scoops", "takes", "drags") or governor.word.startswith(("tak", "took", "drag", "scoop", "rake")))
        if is_told_pot or is_collected:
            t.hand.pot = money
            return True
        if governor.word.startswith(("doubl", "tripl")) and not before("link", "for"):
            return True
        sign = 1 if governor.value == "won" else -1
    else:
        return False
    last = next((fact.who for fact in reversed(t.facts[-4:]) if isinstance(fact, Result)), None)
    who = last if governor("result") else t.subject if t.mentioned_at >= t.at - 3 and not before.word.startswith("cost") else None
    who = who or t.mention(Who("teller"))
    t.facts.append(Gain(who, sign * money))
    t.end_clause()
    t.sums_up = bool(amount.sign and t.acts)
    return True


def _is_the_last_word(t: Telling) -> bool:
    """ "Up 85" closes a hand that was just decided; after "I left" or "now" it is the night's."""
    opens = t.before(2).kind in ("stop", "comma", "result", "value", "show") or t.before().kind in ("stop", "comma")
    return opens and bool(t.acts or t.hero_cards) and t.term.last != "now"


def _named_figure(t: Telling, money: int) -> bool:
    """ "400 effective", "rake was 5", "with 250 behind"."""
    before = t.before(2) if t.before().kind in ("be", "bracket") or t.before()("link", "of") or t.before()("object") else t.before()
    before = t.before(3) if before("be") and t.before(3)("money") else before
    after = t.after()
    names = [term.value for term in (after, before) if term("money") and (term is before or not t.after(2).amount or term("money", "effective"))]
    if "effective" in names and not (t.act and t.before()("verb") and after.word != "eff"):
        if t.hand.effective_stack is None and t.street == "preflop" or t.corrects or t.hand.effective_stack is None and after.word.startswith("eff"):
            t.hand.effective_stack = money
    elif name := next((name for name in names if name in ("rake", "jackpot_drop", "tip")), None):
        setattr(t.hand, name, money)
    elif "final pot" in names:
        t.hand.pot = money
    elif "stack" in names and not (t.act and t.act.size is None and t.before().kind in ("verb", "link") and not t.before()("link", "with")):
        _stack(t, money, is_named=True)
    else:
        return "pot" in names and not (t.act and t.act.size is None and t.before()("verb"))
    return True


def _stack(t: Telling, money: int, *, is_named: bool = False) -> None:
    """What a player has counts as their stack only before they have put any of it in."""
    who = t.mentioned if t.mentioned and t.mentioned_at >= t.at - 3 else t.subject
    is_beside = t.mentioned_at >= t.at - 3 and (t.before().kind in ("bracket", "position", "subject", "person", "comma"))
    is_had = t.before()("hold") or t.before()("link", "with")
    is_early = t.street == "preflop" and not any(act.who is who or who and who.is_hero and act.who.is_hero for act in t.acts[-20:])
    if who and (is_early and (is_named or is_beside or is_had) or t.amends and is_named) and money >= 5 * (t.hand.big_blind or 100):
        who.stack = who.stack or money
        if who is t.mentioned:
            t.mentioned_at = t.at
