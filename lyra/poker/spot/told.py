"""Spots as the chat gives them: a range named by what it has made, or a point in a recorded hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from lyra.errors import LyraError
from lyra.poker.boards import Board, read_board
from lyra.poker.cards import is_known
from lyra.poker.equities.setup import Player
from lyra.poker.hand import BOARD_SIZE, HERO, Hand, Street
from lyra.poker.holdings import draws, made_hand
from lyra.poker.ledger import Ledger
from lyra.poker.notation import hand_notation
from lyra.poker.ranges import hands_in, without
from lyra.poker.spot.price import Price
from lyra.poker.strategy.advice import NoAdvice
from lyra.poker.strategy.advisor import assumed_ranges
from lyra.poker.strategy.suits import deal

_KINDS: dict[str, Callable[[str, str], bool]] = {
    "set": lambda made, _: made.startswith("a set"),
    "trips": lambda made, _: made.startswith("trip"),
    "two pair": lambda made, _: made.removeprefix("top ").startswith("two pair") and "board" not in made,
    "overpair": lambda made, _: made.startswith("an overpair"),
    "top pair": lambda made, _: made.startswith("top pair"),
    "straight": lambda made, _: made.endswith("straight"),
    "straight draw": lambda _, drawn: "open-ended" in drawn or "double" in drawn,
    "flush": lambda made, _: made.endswith("flush"),
    "flush draw": lambda _, drawn: "flush draw" in drawn.replace("backdoor flush", ""),
}


@dataclass
class Spot:
    players: list[Player]
    names: list[str]
    board: Board
    price: Price | None = None
    notes: list[str] = field(default_factory=list)  # what had to be assumed


def cut(board: Board, street: Street | None) -> Board:
    """The board as it stood on a street."""
    size = BOARD_SIZE[street] if street else len(board.cards)
    if len(board.cards) < size:
        raise LyraError(f"I need the cards of the {street} for that")
    return Board(board.cards[:size], tuple(told for told in board.textures if told[1] <= size))


def told_spot(hero: str, villains: Sequence[str], board: Board) -> Spot:
    spot = Spot([hero, *(_spelt_out(villain, board) for villain in villains or ["random"])], [hero], board)
    spot.names += [_in_words(villain) for villain in villains or ["random"]]
    if not villains:
        spot.notes.append("Name their cards or a range for a truer figure.")
    return spot


def recorded_spot(hand: Hand, street: Street | None, villains: Sequence[str]) -> Spot:
    """The hero's last decision on a street; by default, the last of all."""
    hero = hand.hero
    if not hero or len(hero.cards) != 2 or any(card[0] == "?" for card in hero.cards):
        raise LyraError("I don't have your cards for that hand")
    acted = [at for at, action in enumerate(hand.actions) if action.actor == HERO]
    street = street or (hand.actions[acted[-1]].street if acted else "preflop")
    board = recorded_board(hand, street)
    last_word = max((at for at in acted if hand.actions[at].street == street), default=None)
    folds = {action.actor: BOARD_SIZE[action.street] for action in hand.actions if action.action == "fold"}
    # Those who saw the street out; failing that, those who folded on it.
    rivals = [player for player in hand.villains if folds.get(player.actor, 6) > BOARD_SIZE[street]]
    rivals = rivals or [player for player in hand.villains if folds[player.actor] == BOARD_SIZE[street]][-1:]
    known = [hand_notation(p.cards, p.suited) if len(p.cards) == 2 else p.stated_range for p in rivals]
    spot = told_spot(hand_notation(hero.cards, hero.suited), villains or list(filter(None, known)), board)
    if not villains and not all(known or [None]):
        _assume(
            spot,
            hand,
            street,
            last_word,
            [player.actor for player, told in zip(rivals, known, strict=True) if not told],
        )
    spot.price = _price(hand, street)
    return spot


def recorded_board(hand: Hand, street: Street) -> Board:
    cards = hand.board[: BOARD_SIZE[street]]
    if any(card[0] == "?" for card in cards):
        raise LyraError(f"I don't have every card up to the {street} of that hand")
    return cut(read_board(cards, hand.board_suits if len(cards) > 2 else None), street)


def _assume(spot: Spot, hand: Hand, street: Street, at: int | None, unseen: list[str]) -> None:
    """Give the villains whose cards are unknown the ranges that their play suggests."""
    if at is None:
        later = (
            at for at, action in enumerate(hand.actions) if BOARD_SIZE[action.street] >= BOARD_SIZE[street]
        )
        at = next(later, None)
    ranges = assumed_ranges(hand, at=at)
    if isinstance(ranges, NoAdvice) or not (unknown := [each for each in ranges if each.actor in unseen]):
        return
    # Those ranges were narrowed on particular suits, so the count must use the same ones.
    hole, board, notes = deal(hand, hand.hero, street)
    seen = 1 if spot.notes else len(spot.players)  # a note means that the villain is only a stand-in
    spot.players = ["".join(hole), *spot.players[1:seen], *(each.weights for each in unknown)]
    spot.names = [*spot.names[:seen], *(f"the range I give {each.actor} ({each.basis})" for each in unknown)]
    spot.board, spot.notes = Board(board), [f"{note[0].upper()}{note[1:]}." for note in notes]


def _price(hand: Hand, street: Street) -> Price | None:
    ledger = Ledger(hand)
    steps = [step for step in ledger.steps if step.action.actor == HERO and step.action.street == street]
    if not steps or not ledger.exact:
        return None
    before = steps[-1].before
    to_call, pot, high = before.to_call(HERO), before.pot_for(HERO), before.chips[HERO].bet
    if not to_call or not pot or high is None:
        return None
    bet = to_call + high
    return Price((pot - bet) / 100, bet / 100, to_call / 100) if pot > bet else None


def _spelt_out(villain: str, board: Board) -> Player:
    """A range, with any of "set", "top pair" and the like replaced by the hands that it means here."""
    parts = [part.strip().lower().removeprefix("a ").removeprefix("an ") for part in villain.split(",")]
    if not (kinds := [part for part in parts if part in _KINDS]):
        return villain
    if not board.cards or (any("flush" in kind for kind in kinds) and not all(map(is_known, board.cards))):
        raise LyraError(
            f"I need the board{', with its suits,' * bool(board.cards)} to count {kinds[0]} hands"
        )
    hands = []
    for hole in hands_in(without(np.ones(1326), board.cards)):
        if all(sum(card[0] == own[0] for card in hole + board.cards) <= 4 for own in hole):
            made, drawn = made_hand(hole, board.cards), " ".join(draws(hole, board.cards))
            hands += ["".join(hole)] * any(_KINDS[kind](made, drawn) for kind in kinds)
    if not hands:
        raise LyraError(f"no hand makes {_in_words(kinds[0])} on {board}")
    return ",".join(hands + [part for part in parts if part not in _KINDS])


def _in_words(villain: str) -> str:
    words = {
        "random": "a random hand",
        "overpair": "an overpair",
        "trips": "trips",
        "two pair": "two pair",
        "top pair": "top pair",
    }
    parts = [words.get(part, f"a {part}" if part in _KINDS else part) for part in villain.split(",")]
    named = ", ".join(parts) if " " in "".join(parts) else ",".join(parts)
    return named if len(named) <= 80 else "that range"
