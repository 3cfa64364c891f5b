"""The exact methods. Each gives a tally: [player] -> the weight of pots taken, showdowns won and showdowns tied."""

from collections.abc import Callable
from math import prod

import numpy as np

from lyra.poker.equities.combos import combo_showdowns
from lyra.poker.equities.preflop import heads_up_tally
from lyra.poker.equities.setup import Setup
from lyra.poker.equities.symmetry import distinct_boards
from lyra.poker.kernels.headsup import hand_showdowns
from lyra.poker.kernels.known import known_hands
from lyra.poker.kernels.ranking import TABLES, live_combos, runouts
from lyra.poker.kernels.tables import COMBO_BITS, Array
from lyra.poker.kernels.threeway import three_way

# By the cards on the board: how many deals can be counted one by one in about 20 ms.
_MOST_DEALS = {0: 20, 3: 2000, 4: 20_000, 5: 50_000}
# Sweeps subtract, so a total this small a part of all pairings could be rounding alone.
_ROUNDING = 1e-6


def count(setup: Setup) -> Array | None:
    """The tally over every deal and runout, or None where that would take too long."""
    dealt = setup.boards[0].bit_count()
    boards = distinct_boards(setup.boards, setup.ranges, setup.hands, setup.dead)

    def over_boards(method: Callable[[int], Array]) -> Array:
        return np.asarray(sum(times * method(board) for board, times in boards.items()))

    deals = prod(
        1 if hand else int(np.count_nonzero(weights))
        for hand, weights in zip(setup.hands, setup.ranges, strict=False)
    )
    if dealt and (len(setup.ranges) == 2 or (len(setup.ranges) == 3 and deals > 20)):
        sweep = _heads_up if len(setup.ranges) == 2 else _three_way
        tally = over_boards(lambda board: sweep(setup, board))
        if tally[:, 0].sum() > _ROUNDING * deals:
            return tally
    if (
        deals == 1
        or deals * len(boards) <= _MOST_DEALS[dealt]
        or (dealt and len(setup.ranges) == 3 and deals <= 20)
    ):
        return over_boards(lambda board: _deal_by_deal(setup, board))
    return None


def _heads_up(setup: Setup, board: int) -> Array:
    if not any(setup.hands):
        first, second = setup.ranges
        return heads_up_tally(*combo_showdowns(first, second, board, setup.dead) @ first)
    deck = setup.deck & ~board
    boards = runouts(board, deck)
    order = 1 if setup.hands[0] else -1
    (hero, villain), villain_hand = setup.ranges[::order], setup.hands[::order][1]
    combos = live_combos(deck | villain_hand, villain)
    return heads_up_tally(*hand_showdowns(TABLES, board, boards, hero.argmax(), combos, villain))[::order]


def _three_way(setup: Setup, board: int) -> Array:
    ranges = np.array(setup.ranges)
    return three_way(
        TABLES, runouts(board, setup.deck & ~board), live_combos(~board, ranges.sum(axis=0)), ranges
    )


def _deal_by_deal(setup: Setup, board: int) -> Array:
    deals, weights, used = np.array([setup.hands]), np.ones(1), np.array([board])
    for player, held in enumerate(setup.ranges):
        if not setup.hands[player]:
            combos = held.nonzero()[0]
            kept, taken = (used[:, None] & COMBO_BITS[combos] == 0).nonzero()
            deals, weights = deals[kept], weights[kept] * held[combos[taken]]
            deals[:, player] = COMBO_BITS[combos[taken]]
            used = used[kept] | deals[:, player]
    return known_hands(TABLES, board, setup.deck & ~board, deals, weights)
