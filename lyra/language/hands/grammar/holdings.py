"""Cards that a player holds, and what they make."""

from lyra.language.cards import Cards
from lyra.language.hands.grammar.boards import UNKNOWN
from lyra.language.hands.grammar.facts import Made, Result, Who
from lyra.language.hands.grammar.telling import Telling

_HOLDING = "hold show get link:with"


def held(t: Telling, found: Cards) -> bool:
    """Give these cards to a player, and say whether they were cards at all."""
    is_plural = len(found.cards) == 1 and t.term.word == t.term.last and found.cards[0][1] == "s"
    if is_plural and t.street == "preflop" and t.follows(_HOLDING) and not t.term.article:
        found = found._replace(cards=(found.ranks + "?",) * 2, sure=True, suited=False)  # "I have 9s"
    if len(found.cards) == 1:
        return _one_card(t, found)
    if len(found.cards) in (3, 7):
        return False
    if t.hero_has_cards and (t.precedes("'or", "holding") or t.follows("holding", "'or")):
        return True  # a guess
    if _are_the_subject(t):
        t.make_subject(t.mention(Who("holder", cards=found)))
        return True
    if _stand_alone_at_showdown(t):
        t.mention(Who("rival", cards=found))
        return True
    if not (found.sure or _reads_as_a_holding(t, found)) or (who := _holder(t)) is None:
        return found.sure
    if who.cards is None or t.corrects or (found.sure and not who.cards.sure) or t.governor.is_("show"):
        who.cards, who.corrects, who.shown = found, t.corrects, t.governor.is_("show")
        who.cards_are_figures = t.term.is_("sum")
        who.was_dealt = t.follows("hold get") or (t.follows("link:with") and t.act is not None)
    if not t.governor.is_("hold show verb"):
        t.extend_mention(who)
    if who.may_be_hero and not (t.hero_has_cards or t.acts or t.hand.board) and t.governor.is_("hold get"):
        t.street, t.promised = "preflop", None  # any street named so far was only a preview
    is_a_remark = t.follows("'hate|love|despise|like|shown") and not t.acts
    who.in_passing = is_a_remark and who.is_hero
    t.hero_has_cards |= who.may_be_hero and not who.in_passing
    return True


def stated_range(t: Telling, found: Cards) -> None:
    """One more part of "I put him on TT+ and AK", in range notation."""
    who = t.mentioned
    if who and len(found.cards) == 2 and "?" not in found.ranks:
        kind = "" if found.suited is None or len(set(found.ranks)) == 1 else "s" if found.suited else "o"
        part = found.ranks + kind + "+" * t.precedes("'+|plus")
        who.stated_range = ("-" if t.term.joined else ",").join(filter(None, [who.stated_range, part]))


def suitedness(t: Telling) -> None:
    """An afterthought on cards already told: "it was suited", "the flop was rainbow"."""
    if not t.term.is_("texture:suited|offsuit"):
        is_the_flops = t.street == "flop" or t.ahead("link:in").is_("street:flop")
        if is_the_flops and not t.follows("hold show") and t.hand.board_suits is None:
            t.hand.board_suits = t.term.value
    elif (
        t.hero_has_cards
        and t.behind("be link:which subject:they").is_("break correct")
        and t.precedes("break subject:hero")
    ):
        t.mention(Who("hero", suited=t.term.value == "suited"))


def made(t: Telling) -> None:
    """A hand named in words: "he shows a flush"."""
    if t.precedes("'draw|draws|blocker|card result:holds"):
        return
    if t.mentioned and (t.follows("owner object") or t.follows("person position", "''s")):
        who = t.mentioned
    elif t.follows("link:vs|by") or (t.follows("link:to") and t.governor.is_("result")):
        who = t.mention(Who("he"))
    elif t.governor.is_("hold show hit get do") or t.follows("link:with|for"):
        who = _passive_actor(t) or t.subject or t.mention(Who("teller"))
    else:
        return
    meets_a_shove = t.governor.is_("hold") and bool(t.acts) and t.acts[-1].verb == "shove"
    is_final = t.street == "river" or t.governor.is_("show result") or t.is_at_showdown() or meets_a_shove
    if is_final or t.term.word != "nuts":  # the nuts on the flop may be nothing by the river
        t.facts.append(Made(who, int(t.term.value), is_final))


def _passive_actor(t: Telling) -> Who | None:
    """The caller in "I get called by KQ"."""
    act = t.act
    return act.who if act and act.who is not t.subject and act.who.kind != "crowd" else None


def _one_card(t: Telling, found: Cards) -> bool:
    who = _passive_actor(t) if t.follows("link:by") else t.subject
    if who and t.governor.is_("hit") and any(act.verb.endswith("shove") for act in t.acts[-4:]):
        t.facts.append(Result(who, "improved"))  # "he hits his ace"
        return True
    is_over = t.is_at_showdown() or (len(t.hand.board) == 5 and not t.acts)
    is_shown = t.follows("show") or (t.follows("hold link:with|by") and is_over)
    if not (who and is_shown and t.term.article):
        return False
    if not who.may_be_hero and who.cards is None and not t.precedes("'kicker|high"):
        who.cards = found._replace(cards=(*found.cards, UNKNOWN), sure=False)
    return True


def _are_the_subject(t: Telling) -> bool:
    """Cards stand for whoever has them in "QQ holds"."""
    is_owned = t.just_mentioned() or t.follows("''s link:with") or t.governor.is_("hold show")
    is_decided = t.ahead("be get").is_("result:holds|beats|won|lost|no_good")
    return is_decided and not is_owned and (t.hero_has_cards or t.has_acted)


def _stand_alone_at_showdown(t: Telling) -> bool:
    """The 87 of "He bet $100 and I called. 87." is what was shown."""
    return (
        t.follows("stop") and t.precedes("stop") and t.hero_has_cards and t.is_at_showdown() and not t.amends
    )


def _holder(t: Telling) -> Who | None:
    subject, near = t.subject, t.just_mentioned(within=2)
    near = None if t.follows("'.") and not t.hero_has_cards else near
    is_a_villains = subject is not None and not subject.may_be_hero and subject.kind != "holder"
    if near and t.follows("owner ''s"):
        return near
    if t.follows("result:beats") or (t.governor.is_("result") and t.follows("link:to|by")):
        return t.mention(Who("holder"))
    if t.follows("link:vs"):
        return t.mention(Who("rival" if not is_a_villains else "holder"))
    is_the_subjects = (
        t.follows("link:with") and not t.hero_has_cards and (is_a_villains or not (near and near.is_hero))
    )
    if near and near is not subject and not is_the_subjects:
        return near
    if (actor := _passive_actor(t)) and (t.hero_has_cards or t.follows("link:by")):
        return actor
    if t.follows("comma") and is_a_villains and t.has_acted and not t.hero_has_cards:
        return t.unsaid_subject()
    is_governed = t.act or t.governor.is_("hold show get") or t.follows("link:with someone bracket")
    return t.current_subject() if is_governed or t.corrects or not t.hero_has_cards else None


def _reads_as_a_holding(t: Telling, found: Cards) -> bool:
    """Whether "99", "aces" or "ten nine" is a hand here."""
    is_figures, is_pair = t.term.amount is not None, len(set(found.ranks)) == 1
    is_heros = t.subject is None or t.subject.may_be_hero
    if t.precedes("scope count 'left|gone") or t.follows("link:in money"):
        return False
    is_named = t.precedes("money") and not (is_pair and t.precedes("money:pot") and t.follows(_HOLDING))
    if is_figures and (is_named or t.follows("link:for|of")):
        return False
    if t.term.is_("'pair|two") and t.street != "preflop" and not t.corrects:
        return False  # "a pair of jacks" is what the board made
    is_beaten = t.governor.is_("result") and t.follows("link:to|by|with person")
    if is_beaten or t.follows("link:vs owner") or t.follows("person position", "''s"):
        return not (is_figures and t.precedes("verb"))
    if is_heros and t.hero_has_cards and not t.corrects:
        return t.follows("link:by")
    if t.follows(_HOLDING):
        return (
            is_heros or is_pair or not is_figures or t.street != "preflop" or t.follows("show") or t.has_acted
        )
    if is_pair and is_heros and (t.follows_a_correction() or (t.follows("break") and t.precedes("break"))):
        return not (is_figures and t.acts)
    if t.street != "preflop":
        meets_the_board = t.follows("comma") and t.precedes("'on", "cards") and is_heros
        return meets_the_board or (t.sums_up and t.follows("position"))
    if not is_figures:
        return is_pair or t.follows("verb position stop comma")
    return not t.follows("link") and _are_no_size(t, is_pair=is_pair, is_heros=is_heros)


def _are_no_size(t: Telling, *, is_pair: bool, is_heros: bool) -> bool:
    """Whether two digits before the flop are cards: "open 77 to 15", "33 late position"."""
    act, rest = t.act, t.rest_of_clause()
    if act is None or act.size or act.faced:
        is_placed = t.follows("position") or t.precedes("position") or t.precedes("link:in", "position")
        return is_heros and (is_pair or is_placed)
    if any(
        term.is_("holding") and term.cards and (term.cards.sure or term.word == term.word[::-1])
        for term in rest
    ):
        return False
    needs_no_size = t.governor.is_("verb:fold|muck|limp|limp_call|check 'defend|defends|defended")
    is_an_odd_size = (
        is_pair and is_heros and (t.term.word != "55" or (act.verb == "call" and t.follows("position")))
    )
    return needs_no_size or is_an_odd_size or any(term.is_("sum") for term in rest)
