"""Who a clause is about."""

from dataclasses import replace

from lyra.language.hands.grammar.facts import Act, Who
from lyra.language.hands.grammar.telling import Telling

_LARGEST_TABLE = 10


def subject(t: Telling) -> None:
    kind, last = t.term.value, t.mentioned
    if kind == "who":
        t.make_subject(last or t.mention(Who("he")))
    elif t.term.word == t.term.last == "both" and t.precedes("hold") and not t.hero_has_cards:
        introduce(t, Who("we_all"))  # "split pot, both had AK"
    elif (kind == "raiser" and t.follows("subject", "be")) or (
        kind == "they" and t.precedes("be", "holding")
    ):
        return  # "I was the raiser", "they were pocket threes"
    elif kind == "hero" and last and last.kind == "named" and t.follows("position", "'("):
        last.kind, t.hero_is_placed = "hero", True  # "BTN (Hero)"
    elif last and kind == "he" and t.term.word != "he" and _describes(t, last):
        t.extend_mention(last)  # "BB villain"
    elif kind not in ("blinds", "crowd") or t.ahead("link:to").is_("verb hold show"):
        introduce(t, Who(kind))


def object_(t: Telling) -> None:
    who = t.mention(Who(t.term.value))
    if t.act and t.act.against is None and not t.follows("link:to"):
        t.act.against = who
    if t.subject is None and who.is_hero:
        t.subject = who


def owner(t: Telling) -> None:
    who = t.mention(Who(t.term.value))
    if t.act and not who.is_hero:
        t.act.against = who
    elif t.subject is None or t.follows("break"):
        t.make_subject(who)


def person(t: Telling) -> None:
    found, last = t.term.person, t.mentioned
    assert found
    is_a_complement = t.follows("be bracket") or (found.seated.seat and t.follows("link:in"))
    if last and last.is_hero and is_a_complement and not t.precedes("predicate bracket"):
        return  # "I'm in seat 4", "Hero: TAG image"
    if last and _describes(t, last) and not (last.seated.name and found.seated.name):
        told = {field: value for field, value in vars(found.seated).items() if value}
        last.seated, last.role = replace(last.seated, **told), last.role or found.role
        t.extend_mention(last)
        return
    who = Who("named", found.seated, found.role)
    if not who.is_someone:
        who.kind = "he" if t.term.article == "the" and t.acts else "other"
    introduce(t, who)


def count(t: Telling) -> None:
    """Players by number: "2 callers", "three limpers", "4 players call", "6 handed"."""
    figure, kind = t.before().amount, t.term.value
    number = int(figure.value) if figure and figure.value <= _LARGEST_TABLE else 2 * t.follows("'couple")
    is_one = not number and not t.term.is_("third_person") and kind != "players"
    if number > 1 and (
        kind == "handed" or (t.hand.bomb_pot and t.term.is_("'way|ways|players") and not t.acts)
    ):
        t.hand.table_size = number
    elif is_one and kind in ("call", "limp") and (t.term.article == "the" or t.precedes("verb")):
        introduce(t, Who("limper" if kind == "limp" else "caller"))
    elif (
        kind == "players"
        and number > 1
        and t.act
        and t.before(2).is_("link:by")
        and t.act.who is not t.subject
    ):
        t.act.who = crowd(t, number)  # "I get called by two players"
    elif kind in ("call", "limp", "players") and t.ahead("link:to").is_("verb"):
        t.make_subject(crowd(t, 1 if is_one else number))
    elif kind in ("call", "limp") and t.term.article != "the":
        act = t.add(Act(crowd(t, 1 if is_one else number), "preflop" if kind == "limp" else t.street, kind))
        if t.act and t.act.verb not in ("limp", "call") and (kind == "limp" or t.before(2).is_("link:after")):
            t.facts[-4:] = sorted(t.facts[-4:], key=lambda fact: fact is t.act)  # "I raise over two limpers"
        t.act = t.act or act


def crowd(t: Telling, number: int) -> Who:
    return t.mention(Who("other" if number == 1 else "crowd", count=number))


def introduce(t: Telling, who: Who) -> None:
    """A new mention is the subject, unless a preposition or a verb governs it."""
    last, has_acted, is_listed = t.subject, t.has_acted, _is_listed(t, who)
    t.mention(who)
    if t.follows("link:by|from") and t.act and t.act.who is not last and t.act.who.kind in ("other", "he"):
        t.act.who = who  # "I get called by the button"
    elif _is_an_object(t):
        if t.act and not t.follows("link:with"):
            t.act.against = t.act.against or who
    else:
        others = [*t.others[-_LARGEST_TABLE:], last] if last and is_listed and not has_acted else []
        t.make_subject(who)
        t.others = others
        if t.follows("link:also"):
            _does_the_same(t, who)


def adjoins(t: Telling) -> bool:
    """Whether nothing but brackets, a comma or "is" stands between this term and the last mention."""
    between = t.terms[t.mentioned_at + 1 : t.at] if t.just_mentioned(within=5) else None
    return between is not None and all(term.is_("bracket be comma subject:who") for term in between)


def _does_the_same(t: Telling, who: Who) -> None:
    """The button calls "and so does the big blind"."""
    if t.acts and t.acts[-1].verb in ("call", "limp", "fold", "check"):
        t.add(Act(who, t.street, t.acts[-1].verb))
        t.has_acted = True


def _is_an_object(t: Telling) -> bool:
    if t.term.is_("'i|he|she|we|they") or not t.follows("link:to|vs|by|with|from|after|of verb result get"):
        return False
    if t.precedes("link:to", "verb") and t.follows("get"):
        return False  # "I get the blinds to call"
    if not t.precedes("verb show hold result"):
        return True
    names_a_wager = t.term.article and t.precedes("wager") and not t.after(2).amount  # "I call a UTG raise"
    return bool(names_a_wager or t.follows("link:after|to|vs")) and not t.precedes("third_person past")


def _is_listed(t: Telling, who: Who) -> bool:
    """Whether this mention shares a verb with the subject: "HJ, CO and the button fold"."""
    last = t.subject
    if last is None or last.cards or last is not t.mentioned or not t.just_mentioned(within=4):
        return False
    if last.is_hero:
        return t.follows("subject", "and")
    both_placed = last.kind == "named" and bool(last.position and who.position)
    return t.follows("and") or (both_placed and t.follows("comma position"))


def _describes(t: Telling, last: Who) -> bool:
    """Whether these words say more of the last mention: "UTG, an old man", "the guy in seat 5"."""
    if last.may_be_hero or last.kind == "crowd":
        return False
    if t.subject is None and t.precedes("stop") and t.behind("other comma").kind == "stop":
        return t.term.person is not None  # a sentence of its own: "Older, quiet guy."
    if last is t.subject and t.has_acted:
        return False
    if t.follows("link:in") and t.just_mentioned(within=2):
        return bool(t.term.person and t.term.person.seated.seat)
    if t.follows("comma") and not t.term.article:
        return False
    acts = t.precedes("verb") and t.precedes("third_person")
    return adjoins(t) and (
        last is t.subject or (t.just_mentioned() is last and not acts) or t.follows("comma")
    )
