"""Sampled showdowns between any number of ranges.

A deal is drawn whole, and drawn again whole if two cards clash, so that no seat is favoured. The rest of the
deck is then cut into several boards, which cancels part of the luck of each. Deals are independent, so
their spread gives the standard error.
"""

from typing import NamedTuple

import numpy as np

from lyra.poker.kernels.jit import kernel, step
from lyra.poker.kernels.ranking import count_cards, rank_hand, read_board
from lyra.poker.kernels.tables import CARD_BITS, COMBO_BITS, PAIR_OF, Array, Tables

_MOST_BOARDS = 8
_FRACTION = 56  # random bits kept as a fraction; times a card count, it still fits in a word
# Columns of the sums, for each player. A deal has a weight w, and gives the player a share s of its pots.
SHARE, WINS, TIES, WEIGHT_SQUARED, WEIGHT_SHARE, SHARE_SQUARED = range(6)


class Seats(NamedTuple):
    """Walker's alias tables: take a place at random, and keep its combo or take its other one."""

    sizes: Array
    combos: Array  # [player, place, kept or other]
    keep: Array  # [player, place] -> the chance to keep, out of 2**32


@kernel
def seat(ranges: Array) -> Seats:
    players = len(ranges)
    sizes, keep = np.zeros(players, np.int64), np.empty((players, 1326))
    combos, pending = np.empty((players, 1326, 2), np.uint16), np.empty(1326, np.int64)
    for player in range(players):
        size, total = 0, 0.0
        for combo in range(1326):
            if ranges[player, combo] > 0:
                combos[player, size, 0] = combos[player, size, 1] = combo
                total += ranges[player, combo]
                size += 1
        sizes[player] = size
        light, heavy = 0, size  # light places fill `pending` from the front, heavy ones from the back
        for place in range(size):
            keep[player, place] = ranges[player, combos[player, place, 0]] * size / total * 2**32
            if keep[player, place] < 2**32:
                pending[light] = place
                light += 1
            else:
                heavy -= 1
                pending[heavy] = place
        for at in range(size):
            if not at < heavy < size:
                break
            place, donor = pending[at], pending[heavy]
            combos[player, place, 1] = combos[player, donor, 0]
            keep[player, donor] -= 2**32 - keep[player, place]
            heavy += keep[player, donor] < 2**32
    return Seats(sizes, combos, keep)


@kernel
def sample(
    tables: Tables,
    seats: Seats,
    ranges: Array,
    starts: Array,
    deck: int,
    tries: int,
    in_turn: bool,
    state: int,
    sums: Array,
) -> tuple[int, int]:
    """Try this many deals, each on one of the boards so far. Returns how many stood, and the random state."""
    players, needed = len(ranges), 5 - count_cards(starts[0])
    boards = min(_MOST_BOARDS, (count_cards(deck) - (5 - needed) - 2 * players) // needed) if needed else 1
    hands, cards = np.empty(players, np.uint16), np.empty(53, np.int64)
    ranks, shares = np.empty(players, np.int64), np.empty((players, 3))
    dealt = 0
    for _ in range(tries):
        state, draw = _random(state)
        start = starts[(draw & 0xFFFFFFFF) * len(starts) >> 32]
        if in_turn:
            state, used, weight = _deal_in_turn(seats, ranges, start, state, hands)
        else:
            state, used, weight = _deal_at_once(seats, start, state, hands)
        if not weight:
            continue
        dealt += 1
        size = 0
        for card in CARD_BITS:
            cards[size] = card
            size += card & deck & ~used != 0
        shares.fill(0)
        for _ in range(boards):
            state, draw = _random(state)
            board = start
            for _ in range(needed):
                draw = (draw & (1 << _FRACTION) - 1) * size
                at = np.uint64(draw >> _FRACTION)
                size -= 1
                board |= cards[at]
                cards[at] = cards[np.uint64(size)]
            _show_down(tables, hands, board, ranks, shares)
        for player in range(players):
            for column in range(3):
                sums[player, column] += weight * shares[player, column] / boards
            share = weight * shares[player, SHARE] / boards
            sums[player, WEIGHT_SQUARED] += weight * weight
            sums[player, WEIGHT_SHARE] += weight * share
            sums[player, SHARE_SQUARED] += share * share
    return dealt, state


@step
def _random(state: int) -> tuple[int, int]:
    """SplitMix64: the next state, and 64 random bits."""
    after = np.uint64(state) + np.uint64(0x9E3779B97F4A7C15)
    mixed = (after ^ after >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(after), np.int64(mixed ^ mixed >> np.uint64(31))


@step
def _deal_at_once(seats: Seats, used: int, state: int, hands: Array) -> tuple[int, int, float]:
    clash = 0
    for player in range(len(hands)):
        state, draw = _random(state)
        place = np.uint64((draw & 0xFFFFFFFF) * seats.sizes[player] >> 32)
        combo = seats.combos[player, place, np.uint64(draw >> 32 & 0xFFFFFFFF >= seats.keep[player, place])]
        clash |= used & COMBO_BITS[combo]
        used |= COMBO_BITS[combo]
        hands[player] = combo
    return state, used, 0.0 if clash else 1.0


@step
def _deal_in_turn(seats: Seats, ranges: Array, used: int, state: int, hands: Array) -> tuple[int, int, float]:
    """For ranges that nearly always clash: each takes from what is left, and the deal is weighted to make up."""
    weight = 1.0
    for player in range(len(hands)):
        combos, left = seats.combos[player, : seats.sizes[player], 0], 0.0
        for combo in combos:
            left += ranges[player, combo] * (not COMBO_BITS[combo] & used)
        if not left:
            return state, used, 0.0
        weight *= left
        state, draw = _random(state)
        left *= (draw & (1 << _FRACTION) - 1) / (1 << _FRACTION)
        for combo in combos:
            free = not COMBO_BITS[combo] & used
            hands[player] = combo if free else hands[player]
            left -= ranges[player, combo] * free
            if left < 0:
                break
        used |= COMBO_BITS[hands[player]]
    return state, used, weight


@step
def _show_down(tables: Tables, hands: Array, board: int, ranks: Array, shares: Array) -> None:
    row, suit = read_board(tables, board)
    best = winners = 0
    for player in range(len(hands)):
        ranks[player] = rank_hand(
            tables, row, suit, board | COMBO_BITS[hands[player]], PAIR_OF[hands[player]]
        )
        best = max(best, ranks[player])
    for rank in ranks:
        winners += rank == best
    for player in range(len(hands)):
        won = ranks[player] == best
        shares[player, SHARE] += won / winners
        shares[player, WINS if winners == 1 else TIES] += won
