"""Who a clause is about, and where they sit."""

from dataclasses import replace
from typing import cast

from lyra.language.hands.facts import Act, Who
from lyra.language.hands.telling import Telling
from lyra.language.hands.terms import Term
from lyra.poker.hand import Position

_PREDICATES = ("verb", "show", "hold", "result", "be", "get", "do", "hit", "setup")
_LAST_TO_ACT = ("BTN", "SB", "BB", "STRADDLE")


def subject(t: Telling) -> None:
    kind = t.term.value
    if kind == "who":
        t.make_subject(t.mentioned or t.mention(Who("he")))
    elif kind == "hero" and _adjoins(t) and t.mentioned and t.mentioned.kind == "named" and t.before().word == "(":
        t.mentioned.kind, t.hero_placed = "hero", True  # "BTN (Hero)"
    elif kind == "blinds" and not t.after()("verb"):
        return
    elif t.term.word in ("villain", "v", "villian") and _describes_the_last(t):
        t.mentioned_at = t.at
    else:
        _introduce(t, Who(kind))


def object_(t: Telling) -> None:
    who = t.mention(Who(t.term.value))
    if t.act and t.act.against is None and not t.before()("link", "to"):
        t.act.against = who
    if t.subject is None and who.is_hero:
        t.subject = who


def owner(t: Telling) -> None:
    who = t.mention(Who(t.term.value))
    if t.act and not who.is_hero:
        t.act.against = who
    elif t.subject is None or t.before().kind in ("and", "but", "comma"):
        t.make_subject(who)


def person(t: Telling) -> None:
    found = t.term.person
    assert found
    if found.seated.seat and t.before()("link", "in") and t.mentioned and t.mentioned.is_hero:
        return  # "I'm in seat 4"
    last = t.mentioned
    if last and last.is_hero and _adjoins(t) and not t.after()("verb") and t.before().kind in ("be", "bracket"):
        return  # "Hero: TAG image"
    if last and _describes_the_last(t) and not (last.seated.name and found.seated.name):
        told = {field: value for field, value in vars(found.seated).items() if value}
        last.seated, last.role = replace(last.seated, **told), last.role or found.role
        last.kind = "named" if told and last.kind != "he" else last.kind
        t.mentioned_at = t.at
        return
    is_known = found.role or any(vars(found.seated).values())
    kind = "named" if is_known else "he" if t.term.article == "the" and t.acts else "other"
    _introduce(t, Who(kind, found.seated, found.role))


def count(t: Telling) -> None:
    """ "2 callers", "three limpers", "4 players", "6 handed"."""
    before, kind = t.before(), t.term.value
    number = int(before.amount.value) if before.amount and before.amount.value < 11 else None
    if number is None and (t.term.word in ("caller", "limper") or before.word == "couple"):
        number = 2 if before.word == "couple" else 1
    if kind == "handed":
        t.hand.table_size = number if number and number > 1 else t.hand.table_size
    elif kind == "ways":
        return
    elif kind == "players" or t.term.article == "the" or t.after()("verb"):
        if t.after()("verb"):
            t.make_subject(t.mention(Who("other" if number == 1 else "crowd", count=number or 0)))
    else:
        who = t.mention(Who("other" if number == 1 else "crowd", count=number or 0))
        act = t.add(Act(who, t.street, kind))
        if t.act and t.act.verb not in ("limp", "call") and (kind == "limp" or t.before(2)("link", "after")):
            t.facts.remove(t.act)  # "I raise over two limpers"
            t.facts.append(t.act)
        elif t.act is None:
            t.act = act


def position(t: Telling) -> None:
    term, before = t.term, t.before()
    place = cast(Position, term.value)
    if place == "STRADDLE" and _is_a_straddle(t):
        straddle(t)
    elif before("link", "in", "from") or term.word in ("otb", "under") and t.subject and not _acts(t.after()):
        _place(t, _located(t, place), place)
    elif t.mentioned and _adjoins(t) and _takes_position(t, t.mentioned):
        _place(t, t.mentioned, place)
    elif _is_a_player(t):
        _introduce(t, Who("named", position=place))
    else:
        _place(t, t.current_subject(), place)


def straddle(t: Telling) -> None:
    """Someone straddles. That is their position, unless they have the button."""
    hand, who = t.hand, t.subject
    amount = next((term.amount for term in (t.before(), t.before(2), *t.clause_ahead()) if term.amount), None)
    if t.before().amount is None and t.before(2).amount and not t.before()("position"):
        amount = next((term.amount for term in t.clause_ahead() if term.amount), None)
    size = amount.minor if amount and not amount.unit and amount.minor > (hand.big_blind or 0) else None
    known = t.table.blinds[2:3]
    if size and t.term.word.startswith("re"):
        hand.straddles.append(size)
    elif size or not hand.straddles:
        hand.straddles = [size or (known[0] if known else None)]
    if who and who.kind != "unsaid" and not t.has_acted and not t.before()("be") and not t.after().word == "on" or (
        who and who.is_hero and t.before()("subject")
    ):
        if who.position in (None, "UTG"):
            who.position, who.unsure_of_position = "STRADDLE", who.position is None
        t.hero_placed |= who.is_hero
    t.governor = t.term


def _is_a_straddle(t: Telling) -> bool:
    """Whether "straddle" is the bet, and not the seat."""
    before, after = t.before(), t.after()
    if t.term.word != "straddle" or (before("link", "in", "from") and before.word != "on"):
        return False
    if before.word == "on" and t.term.article != "a":
        return False
    if before("subject") and before.word in ("h", "hero") and (after.cards and not after.amount or after("link", "with")):
        return False
    if after("verb") or before("verb") and not after.amount or (before("be") and t.term.article == "the"):
        return False
    if before("verb"):
        return False
    return not (after.cards and after.cards.sure or before.cards and before.cards.sure)


def _acts(term: Term) -> bool:
    return term("verb") and term.is_third_person


def _adjoins(t: Telling) -> bool:
    """Whether nothing but brackets, a comma or "is" stands between this term and the last mention."""
    between = t.terms[max(t.mentioned_at + 1, t.at - 5, 0) : t.at]
    return t.at - t.mentioned_at < 6 and all(
        term.kind in ("bracket", "be", "comma") or term("subject", "who") or (term.amount and "(" in (t.before().word, between[0].word))
        for term in between
    )


def _describes_the_last(t: Telling) -> bool:
    """ "UTG, an old man", "BB villain", "villain is a young reg", "the guy in seat 5"."""
    last = t.mentioned
    if last is None or last.is_hero or last.kind in ("unsaid", "crowd") or (last is t.subject and t.has_acted):
        return False
    if t.before()("link", "in") and t.mentioned_at == t.at - 2:
        return bool(t.term.person and t.term.person.seated.seat)
    if t.before()("comma") and not t.term.article:
        return False
    return _adjoins(t) and (last is t.subject or t.mentioned_at == t.at - 1 and not _acts(t.after()))


def _takes_position(t: Telling, who: Who) -> bool:
    if who.position and not who.unsure_of_position or who.kind in ("unsaid", "crowd", "blinds"):
        return False
    if who is not t.subject:
        return t.before()("be") or t.before().word == "(" or not (t.after()("verb") or t.before()("comma"))
    return not t.before()("comma") or not (t.after()("verb") or t.has_acted)


def _is_a_player(t: Telling) -> bool:
    """Whether a bare position names whoever sits there, and does not say where the subject sits."""
    before, after, who = t.before(), t.after(), t.subject
    if before("link", "to", "vs", "by", "with", "after") or (t.term.article and not before("hold")):
        return True
    if after("result") and who and who.kind == "unsaid" and who.cards and not after.is_third_person:
        return False
    if after.word == "straddle":
        return True
    if who and who.kind == "named" and not t.has_acted and before.kind in ("position", "and", "comma"):
        return True
    could_be_the_subject = who is not None and who.position is None and not before.kind in ("comma", "and", "but", "stop")
    if could_be_the_subject and who and who.kind in ("hero", "unsaid") and not t.hero_placed:
        if not t.has_acted and (who.cards or who.is_hero) and after("verb"):
            return after.is_third_person and before.word not in ("h", "hero") and not _is_hero_by_name(t) or _hero_answers(t)
        if t.has_acted and after.is_money:
            return False
    if after.kind in ("and", "comma", "position"):
        return _joins_a_list(t)
    if after("bracket") or (after.is_money):
        return not could_be_the_subject or t.after(2)("verb")
    if after("subject"):
        return after.value == "he" and after.word != "he"
    return after.kind in _PREDICATES and not (after.word in ("dealt", "pick", "look", "get", "got", "have") and not t.hero_cards) or after("person") and not could_be_the_subject


def _is_hero_by_name(t: Telling) -> bool:
    return any(t.before(steps).word in ("h", "hero") for steps in (2, 3)) and not t.before(2)("hold")


def _hero_answers(t: Telling) -> bool:
    """ "I have AK utg raised to 15 I call": the hero cannot act twice running."""
    for steps in range(2, 7):
        term = t.after(steps)
        if term.kind in ("subject", "person", "position", "count", "verb", "street"):
            return term("subject", "hero") and t.after(steps + 1)("verb")
    return False


def _joins_a_list(t: Telling) -> bool:
    """ "BTN and BB call", "HJ, CO fold", "UTG, a tight reg, opens"."""
    if t.subject and t.subject.position is None and t.before().kind not in ("comma", "and", "but", "stop"):
        if not (t.subject.is_hero and t.hero_placed):
            return False
    for steps in range(1, 12):
        term = t.after(steps)
        if term("verb") or term("subject", "who"):
            return t.after(steps - 1).kind in ("position", "person", "subject") or t.after(steps - 2)("person") or term("subject")
        if term.kind not in ("position", "person", "and", "comma") and not (term("subject", "hero") and t.after(steps - 1)("and") and steps > 2):
            return False
    return False


def _located(t: Telling, place: Position) -> Who:
    """Whose position "on the button" or "from the cutoff" is."""
    who, last = t.subject, t.mentioned
    near = last and last is not who and t.mentioned_at >= t.at - 3 and last.position is None
    hero_calls = who and (who.is_hero or who.kind == "unsaid") and t.act and t.act.who is who
    if last and near and last.kind != "crowd":
        if last.is_hero or not (hero_calls and not t.hero_placed and t.act and t.act.verb == "call" and place in _LAST_TO_ACT):
            return last
    if t.act and t.act.who is not who and t.act.who.kind != "crowd":
        return t.act.who  # "get called from the big blind"
    if t.act and t.before()("link", "from") and (t.act.answers or t.act.faced) and t.act.against is None:
        if not hero_calls or t.hero_placed or place not in _LAST_TO_ACT:
            t.act.against = t.mention(Who("named"))
            return t.act.against
        assert who
        who.unsure_of_position = True
    if who and who.position and not who.unsure_of_position and not t.corrects:
        return t.mention(Who("unsaid"))
    return t.current_subject()


def _place(t: Telling, who: Who, place: Position) -> None:
    if who.position is None or who.unsure_of_position or t.corrects:
        if who.position == "STRADDLE" and place == "UTG":
            return
        who.unsure_of_position &= who.position is None
        who.position, who.corrects = place, t.corrects
    if place == "STRADDLE" and not t.hand.straddles:
        t.hand.straddles = [*t.table.blinds[2:3]] or [None]
    t.hero_placed |= who.is_hero or who.kind == "unsaid"
    if who is t.mentioned:
        t.mentioned_at = t.at


def _introduce(t: Telling, who: Who) -> None:
    """A new mention is the subject, unless a preposition or a verb governs it."""
    before, after, last = t.before(), t.after(), t.subject
    t.mention(who)
    is_pronoun = t.term.word in ("i", "he", "she", "we", "they")
    if before("link", "by", "from") and t.act and t.act.who is not last and t.act.who.kind == "other":
        t.act.who = who  # "I get called by the button"
        return
    governed = before("link", "to", "vs", "by", "with", "from", "after", "of") or before.kind in ("verb", "result")
    if governed and not is_pronoun and (not after("verb") or before("link", "after", "to", "vs") and not (after.is_third_person or after.is_past)):
        if t.act and not before("link", "with"):
            t.act.against = t.act.against or who
        return
    in_a_list = last and not t.has_acted and last.cards is None and (
        before("and") or (before.kind in ("comma", "position") and who.position and last.position and last.kind == "named")
    )
    others = [*t.others, last] if last and in_a_list and t.terms[max(0, t.at - 2)].kind in ("position", "person", "subject", "comma", "stop", "and") or last and in_a_list and before("position") else []
    t.make_subject(who)
    t.others = [other for other in others[-9:] if not other.is_hero or t.before(2)("subject")]
