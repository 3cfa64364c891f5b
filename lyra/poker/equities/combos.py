"""Each combo on its own: its rank, and its equity against a range. Boards here have every suit known.

Kernels are imported where they are called, so that a hand with no flop does not wait for numba.
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb

import numpy as np

from lyra.errors import LyraError
from lyra.poker.cards import is_known, repeated
from lyra.poker.equities.preflop import preflop_showdowns
from lyra.poker.evaluator import ranks_of
from lyra.poker.kernels.tables import COMBO_BITS, FULL_DECK, PAIR_INDEX, PAIR_OF, Array, bits
from lyra.poker.ranges import COMBOS, Weights, unblocked

_RUNOUTS = 1176  # of a flop
_EVERY_COMBO = np.ones(1326)


def combo_equities(
    hero: Weights, villain: Weights, board: Sequence[str], most_runouts: int = _RUNOUTS
) -> Weights:
    """The equity of each combo in the hero's range; 0 for the others, and for those that meet no villain.

    It is exact unless `most_runouts` is lowered, which takes an even spread of a flop's runouts.
    """
    hero, villain = (np.ascontiguousarray(weights, dtype=np.float64) for weights in (hero, villain))
    if board:
        won, tied, reached = combo_showdowns(hero, villain, known_board(board), most_runouts=most_runouts)
    else:
        won, tied, reached = preflop_showdowns(hero, villain)
    met = (hero > 0) & (reached > 1e-9 * villain.max())
    equities: Weights = np.divide(won + tied / 2, reached, out=np.zeros(1326), where=met).clip(0, 1)
    return equities


def combo_showdowns(
    hero: Weights, villain: Weights, board: int, dead: int = 0, most_runouts: int = _RUNOUTS
) -> Array:
    """For each combo in the hero's range, the weight of the showdowns that it wins, ties and reaches."""
    from lyra.poker.kernels.headsup import range_showdowns
    from lyra.poker.kernels.ranking import TABLES, live_combos, runouts

    deck = FULL_DECK & ~board & ~dead
    if board.bit_count() == 3 and most_runouts >= _RUNOUTS:
        return _on_every_runout(hero, villain, board, deck)
    boards = runouts(board, deck)
    if len(boards) > most_runouts:
        boards = boards[np.linspace(0, len(boards) - 1, most_runouts).astype(int)]
    return range_showdowns(TABLES, boards, live_combos(deck, hero + villain), villain)


def _on_every_runout(hero: Weights, villain: Weights, flop: int, deck: int) -> Array:
    from lyra.poker.kernels.flop import flop_showdowns
    from lyra.poker.kernels.ranking import TABLES, live_combos

    dealt, heroes, villains = (live_combos(deck, weights) for weights in (_EVERY_COMBO, hero, villain))
    won, lost = flop_showdowns(TABLES, flop, deck, dealt, heroes, villains, villain)
    live = COMBO_BITS & ~deck == 0
    reached = unblocked(villain * live) * (live & (hero > 0)) * comb(deck.bit_count() - 4, 2)
    return np.array([won, reached - won - lost, reached])


def combo_ranks(board: Sequence[str]) -> Array:
    """The `hand_rank` of each combo with three to five board cards; 0 where it holds one of them."""
    from lyra.poker.kernels.ranking import SUIT, TABLES, rank_combos

    cards = known_board(board)
    if len(board) == 5:
        return rank_combos(TABLES, cards).astype(np.int64)
    # Five cards are in the Omaha table, and six are as good as their best five.
    ranks = np.zeros(1326, dtype=np.int64)
    for three in combinations(ranks_of(board), 3):
        ranks = np.maximum(ranks, TABLES.omaha[three][PAIR_OF])
    if len(board) == 4:
        *three_ranks, fourth = ranks_of(board)
        with_one = TABLES.omaha[tuple(three_ranks)][PAIR_INDEX[COMBOS // 4, fourth]]
        ranks = np.maximum(ranks, with_one.max(axis=1))
    for suit in range(0, 64, 16):
        ranks = np.maximum(ranks, TABLES.flush[(COMBO_BITS | cards) >> suit & SUIT])
    return np.where(COMBO_BITS & cards, 0, ranks)


def known_board(board: Sequence[str]) -> int:
    if not 3 <= len(board) <= 5 or not all(map(is_known, board)) or repeated(board):
        raise LyraError(
            f"{' '.join(board)!r} is not a board of three to five different cards with their suits"
        )
    return bits(board)
