"""Generate data/equity/: the evaluator's tables, every pre-flop match-up, and the order behind "25%".

Run it with the project's Python. It takes about a minute, and gives the same tables each time.
"""

from functools import cache
from itertools import combinations_with_replacement, permutations, product

import numpy as np

from lyra.poker.evaluator import flush_rank, plain_rank
from lyra.poker.kernels.jit import kernel
from lyra.poker.kernels.tables import COMBO_BITS, PAIRS, RANK_KEYS, RANKS_FILE, Array
from lyra.poker.notation import HAND_ORDER_FILE
from lyra.poker.ranges import CLASSES


def write_ranks() -> None:
    @cache
    def rank(*ranks: int) -> int:
        return plain_rank(ranks) if max(map(ranks.count, ranks)) <= 4 else 0

    boards = [board for board in combinations_with_replacement(range(13), 5) if board[0] != board[4]]
    holes = [(high, low) for high in range(13) for low in range(high + 1)]
    plain = np.zeros((len(boards), PAIRS), dtype=np.uint16)
    plain[:, : len(holes)] = [[rank(*sorted(board + hole)) for hole in holes] for board in boards]
    flush = [flush_rank([rank for rank in range(13) if suit >> rank & 1]) for suit in range(8192)]
    keys = RANK_KEYS[np.array(boards)].sum(axis=1).astype(np.uint32)
    assert len(set(keys)) == len(boards)
    omaha = [[rank(*sorted(three + hole)) for hole in holes] for three in product(range(13), repeat=3)]
    np.savez_compressed(
        RANKS_FILE,
        keys=keys,
        plain=plain,
        flush=np.array(flush, dtype=np.uint16),
        omaha=np.array(omaha, dtype=np.uint16).reshape(13, 13, 13, -1),
    )


def distinct_boards() -> dict[int, int]:
    """One board of each kind that renaming suits cannot tell apart, and how many boards it stands for."""
    by_size = [[suit for suit in range(8192) if suit.bit_count() == size] for size in range(6)]
    boards: list[tuple[int, ...]] = [()]
    for place in range(4):
        boards = [
            (*board, suit)
            for board in boards
            for left in [5 - sum(map(int.bit_count, board))]
            for size in range(-(-left // (4 - place)), left + 1)
            for suit in by_size[size]
            if not board or (size, suit) <= (board[-1].bit_count(), board[-1])
        ]
    return {
        sum(suit << 16 * at for at, suit in enumerate(board)): len(set(permutations(board)))
        for board in boards
    }


@kernel
def add_wins(wins: Array, ranks: Array, count: int) -> None:
    losing = np.where(ranks > 0, ranks, 32767).astype(np.int16)
    for hero in range(1326):
        rank, row, amount = np.int16(ranks[hero]), wins[hero], np.int32(count)
        if rank:
            for villain in range(1326):
                row[villain] += amount if rank > losing[villain] else np.int32(0)


def write_matchups() -> None:
    from lyra.poker.equities.preflop import CLASS_LEADERS, MATCHUPS_FILE
    from lyra.poker.equities.symmetry import COMBO_MAPS
    from lyra.poker.kernels.ranking import TABLES, rank_combos

    wins: Array = np.zeros((1326, 1326), dtype=np.int32)
    for board, count in distinct_boards().items():
        add_wins(wins, rank_combos(TABLES, board), count)
    wins = np.sum([wins[np.ix_(renamed, renamed)] for renamed in COMBO_MAPS], axis=0, dtype=np.int32) // len(
        COMBO_MAPS
    )
    wins[COMBO_BITS[:, None] & COMBO_BITS != 0] = 0
    np.savez_compressed(MATCHUPS_FILE, wins=wins[CLASS_LEADERS])


def write_hand_order() -> None:
    from lyra.poker import equity

    strength = {name: equity([name, *["random"] * 3], stderr=0.0002).equities[0] for name in CLASSES}
    HAND_ORDER_FILE.write_text("\n".join(sorted(CLASSES, key=strength.__getitem__, reverse=True)) + "\n")


if __name__ == "__main__":
    # Each step imports code that loads what the step before it wrote.
    write_ranks()
    write_matchups()
    write_hand_order()
