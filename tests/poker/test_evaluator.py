from collections import Counter
from random import Random

import numpy as np
import pytest

from lyra.errors import LyraError
from lyra.poker.cards import DECK, parse_cards
from lyra.poker.equities.combos import combo_ranks
from lyra.poker.evaluator import Category, best_five, category, describe, hand_rank, omaha_rank, plain_rank
from lyra.poker.holdings import draws, made_hand
from lyra.poker.kernels.ranking import TABLES, rank_combos
from lyra.poker.kernels.tables import PAIR_INDEX, RANK_KEYS
from lyra.poker.ranges import COMBO_CARDS
from scripts.equity_tables import distinct_boards

SEVEN_CARD_HANDS = {
    Category.HIGH_CARD: 23_294_460,
    Category.PAIR: 58_627_800,
    Category.TWO_PAIR: 31_433_400,
    Category.TRIPS: 6_461_620,
    Category.STRAIGHT: 6_180_020,
    Category.FLUSH: 4_047_644,
    Category.FULL_HOUSE: 3_473_184,
    Category.QUADS: 224_848,
    Category.STRAIGHT_FLUSH: 41_584,
}


def rank(text):
    return hand_rank(parse_cards(text))


def test_every_seven_card_hand_falls_into_the_known_counts():
    """Each board with each hole: that meets every seven cards 21 times."""
    by_size = {}
    for board, size in distinct_boards().items():
        by_size.setdefault(size, []).append(board)
    by_rank = np.zeros(2**15, dtype=np.int64)
    for size, boards in by_size.items():
        for start in range(0, len(boards), 2000):
            ranks = np.concatenate([rank_combos(TABLES, board) for board in boards[start : start + 2000]])
            by_rank += size * np.bincount(ranks, minlength=2**15)
    counts = Counter()
    for each in by_rank.nonzero()[0][1:]:
        counts[category(each)] += by_rank[each] // 21
    assert counts == SEVEN_CARD_HANDS
    assert counts.total() == 133_784_560
    assert np.count_nonzero(by_rank[1:]) == 4824  # the distinct best fives among seven cards


def test_the_shipped_table_is_the_evaluator():
    random = Random(1)
    for _ in range(3000):
        ranks = [card // 4 for card in random.sample(range(52), 7)]
        row = TABLES.row[RANK_KEYS[ranks[:5]].sum()]
        assert TABLES.plain[row, PAIR_INDEX[ranks[5], ranks[6]]] == plain_rank(ranks)


@pytest.mark.parametrize("board", ["Ah7h2h", "KsKd5c", "9h8h7h6h", "QsQdQh2c", "Ah2h3h4dAd"])
def test_combo_ranks_are_hand_ranks(board):
    cards = parse_cards(board)
    expected = [0 if set(hole) & set(cards) else hand_rank(hole + cards) for hole in COMBO_CARDS]
    assert combo_ranks(cards).tolist() == expected


def test_the_order_agrees_with_omp_eval():
    peer = pytest.importorskip("pokerfast.equity")
    random = Random(2)
    hands = [random.sample(DECK, 7) for _ in range(4000)]
    ours, theirs = (
        np.unique(ranks, return_inverse=True)[1]
        for ranks in (list(map(hand_rank, hands)), peer.evaluate(hands))
    )
    assert (ours == theirs).all()


def test_weakest_to_strongest():
    ladder = {
        "7c5d4h3s2c": "seven high",
        "AcKdQhJs9c": "ace high",
        "2c2d5h4s3c": "a pair of twos",
        "6c6d2h2s3c": "two pair, sixes and twos",
        "6c6d2h2s3c3dAh": "two pair, sixes and threes",
        "AcAdAhKsQc": "three aces",
        "Ac2d3h4s5c": "a five-high straight",
        "4c5d6h7s8c": "an eight-high straight",
        "2h3h4h5h7h": "a seven-high flush",
        "2c2d2hAsAc": "a full house, twos full of aces",
        "3c3d3h2s2c2d": "a full house, threes full of twos",
        "2c2d2h2s3c": "four twos",
        "Ah2h3h4h5h6d": "a five-high straight flush",
        "AsKsQsJsTs": "a royal flush",
    }
    assert sorted(ladder, key=rank) == list(ladder)
    assert [describe(rank(hand)) for hand in ladder] == list(ladder.values())


def test_an_unknown_suit_makes_no_flush():
    assert category(rank("A?K?9?5?2?")) == Category.HIGH_CARD


def test_omaha_plays_exactly_two_hole_cards():
    hole, board = parse_cards("AhKsKdKc"), parse_cards("2h5h9hJh3c")
    assert describe(omaha_rank(hole, board)) == "a pair of kings"
    assert category(hand_rank(best_five(hole[:2], board))) == Category.FLUSH


@pytest.mark.parametrize("cards", ["AhKh", "AhAh2c3d4s", "AhKh2c3d??"])
def test_what_cannot_be_ranked_is_refused(cards):
    with pytest.raises(LyraError):
        rank(cards)


@pytest.mark.parametrize(
    ("hole", "board", "made", "drawn"),
    [
        ("AsKd", "Kh7c2d", "top pair, ace kicker", []),
        ("8s7d", "Kh7c2h", "second pair, eight kicker", []),
        ("As2s", "Kh7s2h", "bottom pair, ace kicker", ["backdoor flush draw"]),
        ("QsQd", "Jh7c7h", "an overpair, queens, on a paired board", []),
        ("3s3d", "Jh7c4h", "an underpair, threes", []),
        ("7s7d", "Jh7c4h", "a set of sevens", []),
        ("As7d", "Jh7c7h", "trip sevens, ace kicker", []),
        ("Js7d", "Jh7c4h", "top two pair, jacks and sevens", []),
        ("AhKh", "Jh7h2c", "ace high", ["nut flush draw", "two overcards"]),
        ("Kh3h", "Ah7h2c9d", "king high", ["nut flush draw"]),
        ("9h8h", "Th7h2c", "nine high", ["flush draw", "open-ended straight draw"]),
        ("9s7d", "Jh8c5h", "nine high", ["double gutshot"]),
        ("5s4d", "3h2cKh", "five high", ["open-ended straight draw"]),
        ("AsKd", "QhJc2h", "ace high", ["gutshot", "two overcards"]),
        ("2s2d", "9h8c7h6d", "an underpair, twos", []),
        ("AsQd", "8h8c3d", "ace high, with a pair of eights on the board", ["two overcards"]),
        ("Ah3h", "Jh7h2h", "the nut flush", []),
        ("2s3d", "9h8c7h6dTs", "a ten-high straight, playing the board", []),
        ("A?K?", "K?7?2?", "top pair, ace kicker", []),
    ],
)
def test_holdings_in_words(hole, board, made, drawn):
    hole, board = parse_cards(hole), parse_cards(board)
    assert (made_hand(hole, board), draws(hole, board)) == (made, drawn)
