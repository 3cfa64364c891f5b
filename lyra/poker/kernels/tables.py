"""The evaluator as look-up tables, and cards as bits: a set of cards has 16 bits for each suit."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lyra.poker.cards import DECK
from lyra.poker.ranges import COMBOS
from lyra.resources import DATA

Array = NDArray[Any]

RANKS_FILE = DATA / "equity" / "ranks.npz"
# Any five ranks, none more than four times, have a sum of these that no other five have.
RANK_KEYS = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415])
PAIRS = 96  # the 91 pairs of hole ranks, padded to whole vector registers

CARD_BITS = np.array([1 << (card % 4 * 16 + card // 4) for card in range(52)], dtype=np.int64)
FULL_DECK = int(CARD_BITS.sum())
COMBO_BITS = CARD_BITS[COMBOS].sum(axis=1)
_HIGH, _LOW = np.tril_indices(13)
PAIR_INDEX = np.zeros((13, 13), dtype=np.uint8)  # [rank, rank] -> which of the 91 pairs
PAIR_INDEX[_HIGH, _LOW] = PAIR_INDEX[_LOW, _HIGH] = np.arange(91)
PAIR_OF = PAIR_INDEX[COMBOS[:, 0] // 4, COMBOS[:, 1] // 4]

# For the 13 bits of one suit: the sum of their keys, with bit 24 set where a flush is possible.
_HELD = np.arange(8192)[:, None] >> np.arange(13) & 1
SUIT_KEYS = ((_HELD * RANK_KEYS).sum(axis=1) + ((_HELD.sum(axis=1) >= 3) << 24)).astype(np.uint32)

_BITS = dict(zip(DECK, CARD_BITS.tolist(), strict=True))


class Tables(NamedTuple):
    row: Array  # the key of a five-card board -> its row of `plain`
    plain: Array  # [row, pair of hole ranks] -> the hand's rank, suits aside
    flush: Array  # the 13 bits of one suit -> the flush's rank, or 0
    omaha: Array  # [three board ranks, pair of hole ranks] -> the rank of those five, suits aside


def load_tables() -> Tables:
    with np.load(RANKS_FILE) as stored:
        row = np.zeros(stored["keys"].max() + 1, dtype=np.uint16)
        row[stored["keys"]] = np.arange(len(stored["keys"]))
        return Tables(row, stored["plain"], stored["flush"], stored["omaha"])


def bits(cards: Iterable[str]) -> int:
    """The known cards among these, as a set of bits."""
    return sum(_BITS.get(card, 0) for card in cards)
