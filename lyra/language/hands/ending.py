"""How a hand ended: from a fold, from the teller's words or from the cards, in that order."""

from lyra.errors import LyraError
from lyra.language.hands.facts import Fact, Gain, Made, Result
from lyra.language.hands.play import Play
from lyra.poker.evaluator import Category, category, hand_rank, omaha_rank
from lyra.poker.hand import HERO, Hand, Outcome, Player

_THE_NUTS = 9
_OPPOSITE: dict[str, Outcome] = {"won": "lost", "lost": "won", "chopped": "chopped"}
_LEANS = {"improved": "won", "missed": "lost"}


def conclude(play: Play, facts: list[Fact], told_before: Outcome | None = None) -> None:
    hand = play.hand
    results, made = [], []
    for fact in facts:
        if isinstance(fact, Result) and fact.outcome == "chopped":
            results.append((hand.hero if fact.who.kind != "they" or hand.hero else None, "chopped"))
        elif isinstance(fact, Result) and (player := play.player(fact.who)):
            results.append((player, fact.outcome))
        elif isinstance(fact, Made) and (player := play.player(fact.who)):
            made.append((player, fact))
        elif isinstance(fact, Gain) and (player := play.player(fact.who)):
            player.net = fact.amount
    for player in play.mucked:
        player.mucked = True
    if hand.hero is None:
        hand.winners = _winners_of_a_watched_hand(hand, results) or hand.winners
        return
    hand.outcome = _outcome(play, results, made, told_before) or hand.outcome
    rivals = [villain.actor for villain in play.cast.live_villains()]
    told = [player.actor for player, outcome in results if player and outcome == "won" and player.actor != HERO]
    if hand.outcome == "won":
        hand.winners = [HERO]
    elif hand.outcome == "chopped":
        hand.winners = [HERO, *rivals] if len(rivals) == 1 else []
    elif hand.outcome:
        hand.winners = told[-1:] or (rivals if len(rivals) == 1 and not hand.gaps else [])


Told = list[tuple[Player | None, str]]


def _outcome(play: Play, results: Told, made: list[tuple[Player, Made]], before: Outcome | None) -> Outcome | None:
    hand, hero = play.hand, play.cast.hero
    if play.cast.has_folded(hero):
        return "folded"
    told = _in_words(hand, results)
    if told == "chopped":
        return told
    if hero.net and (told is None or (hero.net > 0) != (told == "won")) and (told is None or not _says_so(results)):
        told = "won" if hero.net > 0 else "lost"
    told = told or before
    if told == "lost" and _gave_up(hand) and any(player is not hero for player, _ in results):
        return "folded"
    if told:
        return told
    if hero.mucked:
        return "lost"
    if _took_it_uncontested(play):
        return "won"
    if _gave_up(hand):
        return None
    return _by_the_cards(play, made) or _leaning(hand, results)


def _says_so(results: Told) -> bool:
    return any(player and player.actor == HERO and outcome in _OPPOSITE for player, outcome in results)


def _in_words(hand: Hand, results: Told) -> Outcome | None:
    plain = [(player, outcome) for player, outcome in results if outcome in _OPPOSITE]
    heros = [
        outcome if player is None or player.actor == HERO else _OPPOSITE[outcome] for player, outcome in plain
    ]
    own = [outcome for (player, _), outcome in zip(plain, heros, strict=True) if player is hand.hero]
    if "chopped" in heros or (hand.other_boards and {"won", "lost"} <= set(heros)):
        return "chopped"
    last = (own or heros or [""])[-1]
    return "won" if last == "won" else "lost" if last else None


def _gave_up(hand: Hand) -> bool:
    """Whether the story stops with the hero facing a bet, and no cards are shown."""
    last = hand.actions[-1] if hand.actions else None
    faces_a_bet = last and last.actor != HERO and last.action in ("bet", "raise")
    return bool(faces_a_bet and last and not last.all_in and not any(v.cards for v in hand.villains))


def _took_it_uncontested(play: Play) -> bool:
    hand = play.hand
    rivals = play.cast.live_villains()
    if any(player.mucked for player in hand.villains) and all(p.mucked or not p.cards for p in rivals):
        return True
    for at in range(len(hand.actions) - 1, -1, -1):
        if (action := hand.actions[at]).action != "fold":
            is_last_bettor = action.actor == HERO and action.action in ("bet", "raise")
            all_folded = at < len(hand.actions) - 1 or play.everyone_folded
            still_all_in = any(a.all_in and a.actor != HERO for a in hand.actions)
            return (is_last_bettor and all_folded and not still_all_in) or (at < len(hand.actions) - 1 and not rivals and action.actor == HERO)
    return bool(hand.actions) and not rivals


def _strength(hand: Hand, player: Player, board: list[str]) -> int | None:
    known = [card for card in board if card[0] != "?"]
    held = [card for card in player.cards if card[0] != "?"]
    if len(known) < 3 or not held or len(known) + len(held) < 5:
        return None
    try:
        if len(player.cards) > 2:
            return omaha_rank(held, known) if held == player.cards else None
        return hand_rank([*held, *known]) if hand.game == "NLH" else None
    except LyraError:  # one card twice: the engine asks about it
        return None


def _by_the_cards(play: Play, made: list[tuple[Player, Made]]) -> Outcome | None:
    """Compare what was shown. A hand named in words ("a flush") counts where suits were not told."""
    hand, hero = play.hand, play.cast.hero
    rivals = [player for player in hand.villains if not play.cast.has_folded(player)]
    reached_the_river = len(hand.board) == 5 or any(a.street == "river" for a in hand.actions)
    named = {player.actor: fact.category for player, fact in made if fact.final or player is hero}
    if hand.other_boards:
        verdicts = {_compare(hand, hero, rivals, board, {}) for board in (hand.board, *hand.other_boards)}
        return None if None in verdicts else verdicts.pop() if len(verdicts) == 1 else "chopped"
    if not reached_the_river and not any(fact.final for _, fact in made):
        return None
    best_told = max((fact.category for player, fact in made if player is hero), default=None)
    named |= {} if best_told is None else {HERO: best_told}
    return _compare(hand, hero, rivals, hand.board, named)


def _compare(hand: Hand, hero: Player, rivals: list[Player], board: list[str], named: dict[str, int]) -> Outcome | None:
    def standing(player: Player) -> tuple[int, int | None] | None:
        strength, told = _strength(hand, player, board), named.get(player.actor)
        if strength is not None and (told is None or told <= category(strength)):
            return category(strength), None if "??" in player.cards else strength
        return None if told is None else (told, None)

    ours = standing(hero)
    theirs = [found for rival in rivals if (found := standing(rival))]
    if not theirs:
        return None
    best = max(theirs, key=lambda found: (found[0], found[1] or 0))
    if ours is None:
        return "won" if best[0] == Category.HIGH_CARD else "lost" if best[0] >= Category.FULL_HOUSE else None
    if ours[0] != best[0]:
        return "won" if ours[0] > best[0] else "lost"
    if ours[1] is None or best[1] is None:
        return None
    return "won" if ours[1] > best[1] else "lost" if ours[1] < best[1] else "chopped"


def _leaning(hand: Hand, results: Told) -> Outcome | None:
    """ "He gets there" or "I miss" decides a hand only once the betting has ended in a call."""
    if not hand.actions or hand.actions[-1].action != "call":
        return None
    if hand.actions[-1].street != "river" and not any(action.all_in for action in hand.actions):
        return None
    return _in_words(hand, [(player, _LEANS[told]) for player, told in results[-1:] if told in _LEANS])


def _winners_of_a_watched_hand(hand: Hand, results: Told) -> list[str]:
    if won := [player.actor for player, outcome in results if player and outcome == "won"]:
        return won[-1:]
    out = {action.actor for action in hand.actions if action.action == "fold"}
    out |= {player.actor for player, outcome in results if player and outcome == "lost"}
    out |= {player.actor for player in hand.players if player.mucked}
    left = [player for player in hand.players if player.actor not in out]
    if len(left) == 1 and out:
        return [left[0].actor]
    strengths = [_strength(hand, player, hand.board) for player in left]
    if len(hand.board) < 5 or len(left) < 2 or None in strengths or hand.other_boards:
        return []
    best = max(strength or 0 for strength in strengths)
    return [player.actor for player, strength in zip(left, strengths, strict=True) if strength == best]
