"""Verbs of betting, which may also be nouns: "I call the raise", "I make the call", "I get a call"."""

from lyra.language.hands.grammar.facts import ANSWERS, WAGERS, Act, Form, Result, Size, Who
from lyra.language.hands.grammar.sizes import size_of
from lyra.language.hands.grammar.telling import Telling

_RAISES = ("raise", "reraise", "shove", "check_raise")
_AS_A_SHOVE = {"check_raise": "check_shove", "call": "call", "check_call": "check_call", "fold": "fold"}


def verb(t: Telling) -> None:
    term = t.term
    if t.promised == "whole":
        t.promised = None
    if t.sums_up or _is_only_judged(t):
        return
    if _is_a_noun(t):
        _noun(t)
    elif _is_passive(t):
        _by_someone_else(t)
    elif _passes_the_turn(t):
        if term.value != "fold":
            t.add(Act(Who("crowd"), t.street, "checks_to"))
        t.make_subject(None)
    elif term.value == "shove" and (act := _made_all_in(t)):
        t.act, act.verb = act, _AS_A_SHOVE.get(act.verb, "shove")
    elif t.follows("wager") and term.value == "bet" and t.act:
        return  # "x/r bluffed" is one move
    elif term.word == "out" and t.is_at_showdown():
        t.facts.append(Result(t.current_subject(), "lost"))  # "no ace, and I'm out"
    elif not _is_a_purpose(t):
        _move(t)


def _move(t: Telling) -> None:
    """The subject's own move, with what its wording gives away."""
    term = t.term
    is_pushed_out = term.value == "surrender" and t.precedes("'when|after|to")
    who = act_on(t, "fold" if is_pushed_out else term.value).who
    if term.value == "checks_around" and term.last == "down":
        t.reach("river")
    elif term.last == "option" and who.position is None and not t.hand.straddles:
        who.position, who.unsure_of_position = "BB", True


def act_on(t: Telling, meaning: str) -> Act:
    """The subject does this. After a verb of their own, only "and" keeps them the subject."""
    term, who = t.term, t.subject
    is_anothers = (
        who and who.is_hero and term.is_("third_person") and t.follows("comma and") and not _says_hero(t)
    )
    if (
        who is None
        or is_anothers
        or (t.has_acted and not (t.follows("and but be") or term.joined))
        or t.follows("'it")
    ):
        who = t.unsaid_subject()
    form: Form = "third_person" if term.is_("third_person") else "past" if term.is_("past") else "plain"
    for other in t.others:
        t.add(Act(other, t.street, meaning, form))
    act = t.add(Act(who, t.street, meaning, form, size=_size_before(t)))
    t.act, t.has_acted, t.governor = act, True, term
    if meaning == "pay":
        t.facts.append(Result(who, "missed"))
    return act


def _is_only_judged(t: Telling) -> bool:
    """A "good fold" or a "bad call" is the move itself only where there is a bet to answer."""
    is_judged = t.term.is_("'fold|call") and t.subject is None and t.follows("'good|bad|great|terrible|nice")
    return is_judged and bool(t.acts) and t.acts[-1].verb not in WAGERS


def _says_hero(t: Telling) -> bool:
    return any(term.is_("'h|hero") for term in t.terms[max(0, t.at - 12) : t.at])


def _size_before(t: Telling) -> Size | None:
    """The size of "a $40 bet" or "a half pot bet"."""
    before = t.before()
    if t.term.value == "pot":
        return Size(share="100%")
    if before.amount and t.term.article:
        return size_of(t, before)
    return Size(share=f"{before.value}%") if before.kind == "size" else None


def _made_all_in(t: Telling) -> Act | None:
    """The act that "all in" says more about: "I raise all in", "he calls and is all in"."""
    if t.follows("and", "be") and t.acts and t.acts[-1].who is t.subject:
        return t.acts[-1]
    return t.act if t.act and t.act.verb not in ("check", "limp", "checks_around") else None


def _is_a_purpose(t: Telling) -> bool:
    """Nobody bets in "to bet", "for a raise" or a lone "betting"."""
    if t.follows("link:to"):
        return not t.follows("get", "someone", "link:to")
    if t.term.last == "it" and t.term.value == "raise" and t.precedes("other"):
        return True  # "makes it interesting"
    if t.term.is_("gerund"):
        is_history = t.follows("link:after") and not t.hero_has_cards  # "after folding for an hour"
        return is_history or not (t.follows("subject be link:after|by") or (t.follows("and") and t.has_acted))
    return t.follows("link:for|of") or t.follows("link:for", "other")


def _is_passive(t: Telling) -> bool:
    if t.follows("get"):
        return t.term.is_("past verb:reraise|check_raise 'bet") and not t.term.is_("verb:shove|fold|check")
    is_done_to = t.subject is None or t.subject.is_hero
    return (
        t.follows("be") and t.term.is_("past") and is_done_to and not t.precedes("link:to", "object someone")
    )


def _is_a_noun(t: Telling) -> bool:
    term = t.term
    if (term.is_("past") and term.value != "shove") or term.value == "checks_around":
        return False
    if term.article:
        return not (t.follows("other") and term.is_("third_person") and term.article == "the")
    owner = t.behind("value size other position")
    if (owner.kind == "owner" and not term.is_("third_person")) or (
        owner.word == "'s" and t.mentioned is not t.subject
    ):
        return True
    if t.follows("link:after|vs"):
        return not term.is_("gerund")
    if term.is_("third_person") or not term.is_("wager"):
        return False
    if t.follows("other") and t.subject is None:  # "standard raise"
        return not t.precedes("value link:to|with")
    if t.follows("position person"):
        return t.mentioned is not t.subject
    is_answered = t.act is not None and t.act.verb in ANSWERS and t.follows("verb value street link:to")
    return is_answered and not (t.follows("value street") and t.precedes("figure"))


def _noun(t: Telling) -> None:
    term, act = t.term, t.act
    there_is = any(t.before(steps).is_("'there link:after") for steps in (1, 2, 3))
    if t.governor.is_("do") or (t.follows("'had|have|has") and term.word == "stab"):
        act_on(t, term.value)
    elif act and term.is_("wager") and (act.verb in ANSWERS or act.verb in _RAISES):
        act.answers = term.value
    elif t.governor.is_("get") or (act is None and there_is and term.is_("wager verb:limp|call")):
        _by_someone_else(t)
    elif term.value == "call" and t.follows("and") and t.acts and t.acts[-1].who.kind in ("other", "crowd"):
        _by_someone_else(t)  # "a raise and a call"


def _by_someone_else(t: Telling) -> None:
    """An act whose actor is not the subject: "I get called", "there is a raise", "facing a button open"."""
    who = t.just_mentioned(within=2)
    if who is None or who is t.subject or who.may_be_hero or who.kind == "crowd":
        is_reraised = bool(t.acts) and t.acts[-1].verb == "reraise"
        is_new = t.street == "preflop" and t.term.value != "fold" and not is_reraised
        is_many = t.term.is_("third_person") and t.term.is_("verb:call|limp|fold")
        who = t.mention(Who("crowd", count=0) if is_many else Who("other" if is_new else "he"))
    t.mentioned_at = -9  # what comes next is about the subject again
    t.act, t.governor = t.add(Act(who, t.street, t.term.value, "past", size=_size_before(t))), t.term


def _passes_the_turn(t: Telling) -> bool:
    """Nobody in particular acts in "folds to me" or "it checks around to the button"."""
    if not t.term.is_("verb:fold|check|checks_around|limp") or t.follows("subject:hero|he|she"):
        return False
    if t.follows("get 'it") and t.precedes("link:to"):
        return True
    if not t.precedes("link:to"):
        is_impersonal = t.follows("'it") or (t.precedes("'around|round") and t.subject is None)
        return t.term.value == "fold" and is_impersonal
    is_vague = t.subject is None or t.subject.kind in ("unsaid", "crowd") or t.has_acted
    is_a_wager = t.after(3).is_("''s") or (
        t.after(3).is_("wager") and not t.after(3).is_("third_person past")
    )
    is_someone = t.after(2).is_("teller") or (t.after(2).is_("someone object") and not is_a_wager)
    return is_someone and (is_vague or t.follows("link:which be get comma and"))
