"""Who won, and how much."""

from typing import Literal

from lyra.language.amounts import Amount
from lyra.language.hands.grammar.facts import WAGERS, Act, Fact, Gain, Result, Who
from lyra.language.hands.grammar.telling import Telling
from lyra.language.hands.words.terms import Term

_SIGNS = {"won": 1, "up": 1, "from_them": 1, "lost": -1, "down": -1, "from_me": -1}
_TELLERS = ("teller", "hero")
# After these a figure is the pot, not the profit.
_COLLECTS = ("wins", "collect", "scoop", "tak", "took", "drag", "rake", "pick")


_OF_MANY_HANDS = "'pots|hands|ones|times|any|bluffs|back|later"  # "I won a few pots", "I lose to any flush"


def result(t: Telling) -> None:
    term, outcome = t.term, t.term.value
    if not _is_a_verdict(t):
        return
    if t.ahead("other sum link:for|in money").is_("scope:session"):
        t.governor = Term("scope")
        return
    who = t.mention(Who("hero")) if outcome == "mine" else _winner_or_loser(t)
    if outcome == "beats":
        is_bare = term.is_("past") and t.precedes("break link 'twice")
        outcome = "lost" if t.follows("get be") or is_bare else "won"
        if outcome == "won" and (term.last in ("me", "us") or t.precedes("teller")):
            who, outcome = t.mention(Who("hero")), "lost"
    outcome = {"mine": "won", "holds": "won", "no_good": "lost"}.get(outcome, outcome)
    t.facts.append(Result(who, outcome, _when(t, who, outcome)))
    if outcome == "missed" and t.acts and not t.is_at_showdown():
        t.reach("flop")
    t.act, t.governor, t.has_acted = None, Term("result", outcome, term.word), True


def gain(t: Telling, amount: Amount, money: int) -> bool:
    """Take this figure if it is a result: the hand's net, its pot, or the night's, which is not kept."""
    around = [t.before(2), t.before(), t.ahead("other link:for|in money")]
    if t.governor.is_("scope") or any(term.is_("scope:session") for term in around):
        return t.act is None
    if _is_the_pot(t) and not t.precedes("money:from_them|from_me"):
        t.hand.pot = money
        return True
    if not (sign := _sign(t, amount)):
        return False
    told = next((fact.who for fact in reversed(t.facts[-4:]) if isinstance(fact, Result)), None)
    is_the_tellers = t.before().last in ("me", "us", "cost") or t.precedes("money:from_them|from_me")
    is_the_tellers = is_the_tellers or bool(amount.sign and not t.follows("person"))
    near = t.subject if t.behind("be money").is_("subject person") and not t.has_acted else None
    who = None if is_the_tellers else told if t.governor.is_("result") else near
    t.facts.append(Gain(who if who and who.kind != "holder" else t.mention(Who("teller")), sign * money))
    t.make_subject(None)
    t.sums_up = bool(amount.sign and t.acts)
    return True


def _is_a_verdict(t: Telling) -> bool:
    """Whether the words say who won: "QQ good" does, and "the flop is good", "to win" and "a win" do not."""
    term = t.term
    is_general = any(each.is_(_OF_MANY_HANDS) for each in t.rest_of_clause()) and not t.precedes(
        "sum", "'back"
    )
    if is_general or (t.follows("'that") and term.is_("'beat|beats")):
        return False
    if term.value == "holds":
        if term.is_("'hold|holds|held|kicker"):
            is_alone = t.follows("stop") and t.precedes("stop") and t.is_at_showdown()
            return is_alone or t.follows("subject value made owner and comma other link:which")
        is_a_hand = t.follows("value made") and not t.precedes("other link:for")
        is_named = (
            is_a_hand
            or (t.follows("break") and t.precedes("stop"))
            or t.follows("subject and 'it|hand|kicker|pair")
        )
        return (is_named and t.is_at_showdown()) or (is_a_hand and not t.acts)
    if term.value in ("glad", "sorry"):  # a cry says who won only once the other cards are on their backs
        is_shown = any(isinstance(f, Who) and f.cards and not f.may_be_hero for f in t.facts[-6:])
        return is_shown and t.is_at_showdown() and t.follows("break") and t.precedes("break")
    if term.value == "no_good":
        return t.is_at_showdown() or not t.acts
    if term.article or (term.word == "win" and t.before().article):
        return term.value == "chopped" or (t.follows("link:for") and not term.is_("'win"))
    if term.is_("gerund") and term.last != "dead":
        return t.follows("subject and comma") or t.precedes("sum")
    return not t.behind("get").is_("link:to|for") and not (t.follows("be") and term.word == "beat")


def _when(t: Telling, who: Who, outcome: str) -> Literal["preview", "story", "afterword"]:
    """Talk before the first move, or in a sentence after the verdict, may be about other hands."""
    if not t.acts:
        return "preview"
    if t.corrects or t.hand.other_boards or t.run_twice or outcome == "chopped":
        return "story"
    for fact in reversed(t.facts[: t.facts_before_sentence][-12:]):
        if isinstance(fact, Act):
            break
        if isinstance(fact, Result) and fact.outcome in ("won", "lost"):
            is_the_first_on_the_hero = who.kind in _TELLERS and fact.who.kind not in _TELLERS
            return "story" if is_the_first_on_the_hero else "afterword"
    return "story"


def _winner_or_loser(t: Telling) -> Who:
    """The subject, where the verb is plainly theirs; in "he has 86, lost 147" it is the teller's."""
    who = t.subject
    is_unowned = (
        t.follows("made") and not t.before(2).is_("owner link:with") and not t.governor.is_("hold show")
    )
    if who is None or is_unowned:
        return t.mention(Who("teller"))
    is_theirs = (
        t.follows("and but")
        or (t.just_mentioned(within=2) and not t.follows("comma verb"))
        or t.term.is_("third_person")
    )
    is_their_first_verb = not (t.has_acted or who.cards or t.governor.is_("hold show hit"))
    return who if is_theirs or is_their_first_verb else t.mention(Who("teller"))


def _is_the_pot(t: Telling) -> bool:
    if not t.governor.is_("result") or t.follows("link:to|with|in money:gain|loss") or t.term.word[0] in "+-":
        return False
    is_named = t.ahead("other").is_("money:pot|final_pot") or t.behind("link:of").is_("money:pot")
    is_collected = t.governor.value == "won" and t.governor.word.startswith(_COLLECTS)
    return is_named or (is_collected and not t.precedes("money:gain")) or t.governor.value == "chopped"


def _sign(t: Telling, amount: Amount) -> int:
    """1 for a profit, -1 for a loss, and 0 for a figure that is neither."""
    if amount.sign:
        is_a_size = t.act and t.act.size is None and t.act.verb in WAGERS and t.follows("verb")
        return 0 if is_a_size and not t.precedes("stop") else amount.sign
    before = t.behind("link:of|for bracket be")
    if before.is_("'+|plus|minus") and t.before(2).amount and t.act is None and not t.before(2).cards:
        return 0  # a sum
    if (before.is_("money:gain|loss") and before.word != "gone") or t.precedes("'profit|loss|net|gone"):
        is_a_loss = before.is_("money:loss") or t.precedes("money:loss") or t.governor.is_("result:lost")
        return -1 if is_a_loss else 1
    if t.act is None and t.precedes("money:from_them|from_me"):
        return _SIGNS[t.after().value]
    if t.act is None and t.follows("be") and t.precedes("subject:hero", "result:won|lost money:loss 'made"):
        return -1 if t.after(2).is_("result:lost money:loss") else 1  # "that's 620 I lost"
    if t.follows("comma") and t.precedes("stop") and t.has_acted and _is_a_loss(t.facts[-3:]):
        return -1  # "lost to AK, 250"
    direction = before if before.is_("money:up|down") or t.act else t.after()
    if direction.is_("money:up|down"):
        is_a_change = direction.is_("'richer|poorer|lighter") and bool(t.acts)
        return _SIGNS[direction.value] * (is_a_change or _is_for_the_hand(t) or _is_the_last_word(t))
    if t.governor.is_("'made|make") and t.governor.kind == "do":
        is_decided = any(isinstance(fact, Result) for fact in t.facts[-6:]) or t.street == "river"
        return int(_is_for_the_hand(t) or (is_decided and t.precedes("break scope")))
    if t.governor.is_("result:won|lost"):
        is_a_stack = t.governor.word.startswith(("doubl", "tripl")) and not t.follows("link:for")
        return 0 if is_a_stack or t.follows("link:to|with|in 'into") else _SIGNS[t.governor.value]
    return _corrected_sign(t)


def _is_a_loss(facts: list[Fact]) -> bool:
    return any(
        isinstance(fact, Result) and fact.outcome == "lost" and fact.who.kind in _TELLERS for fact in facts
    )


def _is_for_the_hand(t: Telling) -> bool:
    around = [t.before(steps) for steps in (2, 3, 4)] + t.rest_of_clause()[:3]
    return any(term.is_("scope:hand") for term in around)


def _is_the_last_word(t: Telling) -> bool:
    """A bare "up 85" closes a hand; "I left, I was down 62" and "up 85 now" are about the night."""
    opens = t.before(2).is_("stop comma result value show") or t.follows("stop comma")
    return opens and bool(t.acts or t.hero_has_cards or t.hero_is_placed)


def _corrected_sign(t: Telling) -> int:
    """A message that is only "no, it was 140" corrects the net."""
    net = t.hand.hero and t.hand.hero.net
    is_bare = t.amends and not t.facts and (t.follows_a_correction() or t.follows("link:which", "be"))
    return 0 if not (is_bare and net) else 1 if net > 0 else -1
