"""Read a told hand, or a later message that adds to it."""

from collections.abc import Callable

from lyra.language.hands import betting, dealing, mentions
from lyra.language.hands.asides import happened
from lyra.language.hands.ending import conclude
from lyra.language.hands.facts import Result, Who
from lyra.language.hands.play import Play
from lyra.language.hands.table import Table
from lyra.language.hands.telling import Telling
from lyra.language.hands.terms import scan
from lyra.poker.hand import HERO, Hand, Outcome, Street

_NO_TABLE = Table()
_GAME_OF = {4: "PLO", 5: "PLO5", 6: "PLO6"}


def read_hand(text: str, table: Table = _NO_TABLE) -> Hand:
    """The hand that a text tells. What it does not tell stays unknown, so any text gives a hand."""
    hand = Hand(game=table.game, currency=table.currency, text=text)
    if table.blinds:
        hand.small_blind, hand.big_blind = table.blinds[:2]
        hand.straddles = list(table.blinds[2:])
    return _finish(_walk(text, hand, table), table)


def amend(hand: Hand, text: str, table: Table = _NO_TABLE) -> Hand | None:
    """The hand with a correction or its next part, or None if the text changes nothing."""
    hand = hand.as_told()
    amended = hand.model_copy(deep=True)
    earlier = _walk(hand.text, Hand(), table).facts
    was_told = any(isinstance(fact, Result) for fact in earlier)
    amended = _finish(_walk(text, amended, table, amends=True), table, hand.outcome if was_told and hand.outcome != "folded" else None)
    if amended.model_dump() == hand.model_dump():
        return None
    amended.text = f"{hand.text}\n{text}".strip()
    return amended


def _walk(text: str, hand: Hand, table: Table, *, amends: bool = False) -> Telling:
    t = Telling(happened(scan(text, table)), hand, table, amends=amends)
    for t.at in range(len(t.terms)):
        if rule := _RULES.get(t.term.kind):
            rule(t)
    return t


def _finish(t: Telling, table: Table, told_before: Outcome | None = None) -> Hand:
    def played(doubted: Street | None = None) -> Play:
        play = Play(t.hand.model_copy(deep=True), watched=t.watched and not _hero_plays(t), doubted=doubted)
        play.take(t.facts)
        conclude(play, t.facts, told_before)
        return play

    play = played()
    if _fold_belies_result(play.hand):
        second = played(play.hand.actions[-1].street)
        play = play if _fold_belies_result(second.hand) else second
    hand = play.hand
    if hand.hero and not (hand.actions or hand.board or hand.outcome or hand.hero.position or t.amends):
        if any(isinstance(who, Who) and who.cards_are_figures for who in t.facts):
            hand.hero.cards = []
    _drop_bystanders(hand)
    play.cast.name_actors()
    if hero := hand.hero:
        hero.seat = hero.seat or table.hero_seat
    most = max((len(player.cards) for player in hand.players), default=0)
    if hand.game in ("NLH", "PLO") and most > 2:
        hand.game = _GAME_OF[most]
    if hand.other_boards and not hand.double_board and not t.twice and hand.bomb_pot:
        hand.double_board = True
    return hand


def _fold_belies_result(hand: Hand) -> bool:
    """ "River K, bet 100, fold. -75" was the hero's fold."""
    if not hand.actions or hand.actions[-1].action != "fold" or not hand.net:
        return False
    return (hand.actions[-1].actor == HERO) == (hand.net > 0)


def _hero_plays(t: Telling) -> bool:
    """Whether the teller has cards and plays them, whatever else was watched."""
    moves = [act for act in t.acts if act.who.is_hero and act.verb not in ("fold", "muck")]
    return bool(moves) or (t.amends and t.hand.hero is not None)


def _drop_bystanders(hand: Hand) -> None:
    """A teller who held nothing and did nothing, or only folded before others played on, was not in the hand."""
    hero = hand.hero
    if hero is None:
        return
    moves = [action for action in hand.actions if action.actor == HERO]
    only_folded = [(move.street, move.action) for move in moves] == [("preflop", "fold")] and hand.board
    if not hero.cards and (only_folded or not (moves or hand.outcome or hero.net is not None)):
        hand.players = hand.villains
        hand.actions = [action for action in hand.actions if action.actor != HERO]
        hand.outcome = None


def _value(t: Telling) -> None:
    if not (t.term.cards and dealing.cards(t)) and t.term.amount:
        betting.figure(t)


def _stakes(t: Telling) -> None:
    stakes, hand = t.term.stakes, t.hand
    assert stakes
    if t.act is None and (not t.acts or t.corrects or hand.big_blind is None):
        hand.small_blind, hand.big_blind = stakes.blinds[:2]
        hand.straddles = list(stakes.blinds[2:]) or hand.straddles
        hand.currency = stakes.currency or hand.currency
    elif t.act and t.act.size is None and stakes.blinds[0] < stakes.blinds[1] <= 500:
        t.act.size = betting.Size(share=f"{100 * stakes.blinds[0] / stakes.blinds[1]:.0f}%")


def _game(t: Telling) -> None:
    t.hand.game = t.term.value


def _setup(t: Telling) -> None:
    kind, hand = t.term.value, t.hand
    hand.bomb_pot |= "bomb" in kind
    hand.double_board |= "double" in kind
    if "bomb" in kind:
        hand.straddles = []
    if kind == "straddle":
        mentions.straddle(t)
    elif kind == "twice":
        t.twice, t.promised = True, "rest"
        t.end_clause()
    elif kind in ("ante", "post"):
        t.governor = t.term


def _governs(t: Telling) -> None:
    if t.term("hold") and t.act and t.before().kind not in ("and", "comma"):
        t.act = None
    t.governor = t.term


def _range(t: Telling) -> None:
    t.end_clause()
    t.mention(Who("he"))
    t.governor = t.term


def _pause(t: Telling) -> None:
    is_a_list = t.governor("range") and t.after().cards
    runs_on = t.term("comma") and t.act and t.act.size is None and t.after().is_money and t.after(2).kind in ("stop", "comma")
    if not is_a_list and not runs_on:
        t.end_clause()


def _correct(t: Telling) -> None:
    t.corrects = True
    t.end_clause()


def _watched(t: Telling) -> None:
    t.watched = True
    t.end_sentence()


_RULES: dict[str, Callable[[Telling], None]] = {
    "subject": mentions.subject,
    "object": mentions.object_,
    "owner": mentions.owner,
    "person": mentions.person,
    "position": mentions.position,
    "count": mentions.count,
    "street": dealing.street,
    "streets": betting.every_street,
    "board": dealing.board,
    "run": dealing.run,
    "blank": dealing.blank,
    "made": dealing.made,
    "verb": betting.verb,
    "size": betting.size,
    "result": betting.result,
    "value": _value,
    "stakes": _stakes,
    "game": _game,
    "setup": _setup,
    "range": _range,
    "correct": _correct,
    "watched": _watched,
    "stop": Telling.end_sentence,
    **dict.fromkeys(("hold", "show", "hit", "get", "do"), _governs),
    **dict.fromkeys(("comma", "and", "but"), _pause),
}
