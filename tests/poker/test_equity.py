import os
import subprocess
import sys
from itertools import combinations, product
from math import prod
from random import Random

import numpy as np
import pytest

from lyra.bench.speed.equity import reference_spots
from lyra.bench.speed.unseen import random_spot
from lyra.errors import LyraError
from lyra.poker import equity
from lyra.poker.boards import read_board, suitings
from lyra.poker.cards import DECK, parse_cards
from lyra.poker.equities import exact
from lyra.poker.equities.classes import class_equities
from lyra.poker.equities.combos import combo_equities, combo_ranks
from lyra.poker.equities.sampled import sample_to
from lyra.poker.equities.setup import set_up
from lyra.poker.ranges import CLASSES, COMBO_CARDS, combo_index, parse_range


def by_hand(players, board, dead=""):
    """Every suiting, deal and runout, one at a time: [equities, wins, ties]."""
    ranges, gone = [parse_range(player) for player in players], parse_cards(dead)
    deals = np.array(list(product(*(weights.nonzero()[0] for weights in ranges))))
    deals = deals[
        [
            len({*gone, *(card for combo in deal for card in COMBO_CARDS[combo])})
            == len(gone) + 2 * len(deal)
            for deal in deals
        ]
    ]
    chances = prod(weights[held] for weights, held in zip(ranges, deals.T, strict=True))
    tally = np.zeros((3, len(players)))
    for start in suitings(read_board(board), gone):
        for rest in combinations([card for card in DECK if card not in start + gone], 5 - len(start)):
            ranks = combo_ranks([*start, *rest])[deals]
            best = ranks == ranks.max(axis=1, keepdims=True)
            winners = best.sum(axis=1, keepdims=True)
            tally += (chances * ranks.all(axis=1)) @ np.array(
                [best / winners, best * (winners == 1), best * (winners > 1)]
            )
    return tally / tally[0].sum()


@pytest.mark.parametrize("name", reference_spots())
def test_reference_spots(name):
    spot = reference_spots()[name]
    result = equity(spot["players"], spot["board"])
    assert result.exact == ("sampled" not in name)
    assert result.equities == pytest.approx(spot["equities"], rel=0, abs=4 * result.stderr or 1e-9)


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AhKh", "QsQd"], "Jh7h2c", "3h"),
        (["QQ:0.3,AJs,T9s:0.7", "AhKh"], "Jh7h2h", "Qs4h"),
        (["Ah2d", "AK,88:0.5,65s"], "7s8s9s", ""),
        (["AKs,77:0.2,T9s", "AQ:0.6,JJ+,Th9h"], "Jh7h2c", "As"),
        (["A5s,KK:0.5,6h5d", "AA,65s,Kh2c:0.1"], "4h3h2h", ""),
        (["AKs,JJ", "AK,22:0.5"], "JsJd2c", "Kd"),
        (["AK:0.5,99", "AK,QJs:0.25"], "Th9h2cKh", ""),
        (["AK,99", "AK,QJs:0.25"], "AhKhQhJhTh", ""),
        (["AKs,99:0.5", "AK:0.3,QJs", "AKs,99,T9s:0.7"], "Th9h2c", "3s"),
        (["AhKh", "AK:0.3,QJs", "AQ,55"], "Th9h2cJd", ""),
        (["AK", "AK", "AQ:0.5"], "Th9h2cJd8s", ""),
        (["AKs", "AKs:0.5,22", "QQ", "5h4h"], "Th9h2c3d", "Qs"),
        (["AKs", "QQ,AhJh:0.5"], "K729 two hearts", ""),
        (["A?K?", "7h7d"], "K72 rainbow 9 9", "9c"),
    ],
)
def test_exact_methods_agree_with_counting_by_hand(players, board, dead):
    result = equity(players, board, dead)
    assert result.exact
    assert np.array([result.equities, result.wins, result.ties]) == pytest.approx(
        by_hand(players, board, dead), abs=1e-11
    )


def test_hundreds_of_random_spots_agree_with_omp_eval():
    peer = pytest.importorskip("pokerfast.equity")
    random = Random(7)
    kinds = [
        (2, 0, 0, 0),
        (2, 0, 0, 2),
        (4, 0, 0, 0),
        (6, 0, 3, 1),
        (1, 1, 3, 0),
        (1, 1, 3, 3),
        (1, 1, 4, 0),
        (1, 1, 5, 1),
    ]
    kinds += [(0, 2, 4, 1), (0, 2, 5, 0), (2, 1, 3, 0), (1, 2, 5, 2), (3, 1, 4, 0)]
    for kind in kinds * 24 + [(1, 1, 0, 0), (0, 2, 3, 0), (0, 2, 3, 2), (1, 2, 4, 0)] * 3:
        players, board, dead = random_spot(random, *kind)
        random.shuffle(players)
        result = equity(players, board, dead)
        assert result.exact
        assert result.equities == pytest.approx(peer.equity(players, board, dead), rel=0, abs=1e-9)


@pytest.mark.parametrize(("game", "size"), [("omaha", 4), ("omaha_five", 5)])
def test_omaha_agrees_with_poker_equity(game, size):
    peer = pytest.importorskip("poker_equity")
    random = Random(size)
    for _ in range(40):
        deck = random.sample(DECK[random.choice([0, 20]) :], 30)
        hands = ["".join(deck.pop() for _ in range(size)) for _ in range(random.randint(2, 4))]
        board = "".join(deck.pop() for _ in range(random.randint(3, 5)))
        theirs = peer.exact_from_text(game, hands, board, deck[0])["players"]
        assert equity(hands, board, deck[0]).equities == pytest.approx(
            [each["equity"] for each in theirs], abs=1e-9
        )


def test_the_preflop_table_agrees_with_dealing_the_boards():
    random = Random(3)
    for _ in range(150):
        players, _, _ = random_spot(random, 2, 0, 0, 0)
        counted = exact.count(set_up(players, "", "", None))
        result = equity(players)
        assert (
            pytest.approx(counted / counted[:, 0].sum())
            == np.array([result.equities, result.wins, result.ties]).T
        )


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["AK,QQ:0.2", "AA:0.3,KK,AQs:0.05"], ""),
        (["AhKh", "AA,KK:0.1,76s", "AK:0.5,AQ,22"], "Ks7h2h"),
        (["AKs", "QQ+", "QQ+"], "K72 two-tone 9"),
        (["AA,72o:0.0001"] * 2 + ["AA,KK:0.0002"], "Qs7h3h"),  # clashes so often that it is dealt in turn
    ],
)
def test_sampling_has_no_bias_and_an_honest_error(players, board):
    setup, truth = set_up(players, board, "", None), np.array(equity(players, board).equities)
    runs = [sample_to(setup, 0.005, seed) for seed in range(100)]
    misses = np.array([tally[:, 0] / tally[:, 0].sum() for tally, _ in runs]) - truth
    stated = np.mean([error for _, error in runs])
    assert np.abs(misses.mean(axis=0)).max() < 4 * stated / 10
    assert misses.std(axis=0).max() == pytest.approx(stated, rel=0.25)


def test_sampling_repeats_with_its_seed():
    players = ["AhKh", "15%", "30%", "30%"]
    result = equity(players)
    assert not result.exact
    assert 0 < result.stderr <= 0.001
    assert result == equity(players) != equity(players, seed=1)
    assert result.equities[2] == result.equities[3]


def test_ten_players_who_can_only_just_be_dealt():
    forced = equity(["AA", "AA", "KK+", "KK+", "QQ+", "QQ+", "JJ+", "JJ+", "TT+", "TT+"], stderr=0.002)
    known = equity([rank + first + rank + second for rank in "AKQJT" for first, second in ("cd", "hs")])
    assert known.exact
    assert forced.equities == pytest.approx(known.equities, abs=0.02)


def test_a_board_without_suits_says_how_many_it_stands_for():
    result = equity(["AhKh", "QsQd"], "J72", suits="two hearts")
    each = [equity(["AhKh", "QsQd"], board).equities[0] for board in suitings(read_board("J72 two hearts"))]
    assert (result.suitings, result.exact) == (9, True)
    assert result.equities[0] == pytest.approx(np.mean(each))


@pytest.mark.parametrize("board", ["", "Jh7h2c", "Jh7h2cTd"])
def test_each_combo_and_class_has_its_own_equity(board):
    villain = "TT+,AQs:0.5"
    equities = combo_equities(np.ones(1326), parse_range(villain), parse_cards(board))
    assert equities[combo_index(["Ah", "Kh"])] == pytest.approx(equity(["AhKh", villain], board).equities[0])
    by_class = class_equities([villain, "random"], 1, board, "")
    assert by_class[CLASSES.index("AKs")] == pytest.approx(equity(["AKs", villain], board).equities[0])


@pytest.mark.parametrize(
    ("players", "board", "dead", "named"),
    [
        (["AhKh"], "", "", "2 to 10"),
        (["random"] * 11, "", "", "2 to 10"),
        (["AhKh", "AhQh"], "", "", "Ah"),
        (["AhKh", "QQ"], "Kh7c2d", "", "Kh"),
        (["AhKh", "QQ"], "Jh7c2d", "7c", "7c"),
        (["AhKh", "QQ"], "", "7?", "7?"),
        (["AhAd", "AA"], "As7c2d", "", "'AA'"),
        (["AhKh", "QQ:0"], "", "", "QQ:0"),
        (["AhKh,AhQh", "AhJh,AhTh"], "", "", "cannot all be dealt"),
        (["AhKh:0.3,AhQh:0.7", "AhJh:0.1,AhTh"], "2c3c4d", "", "cannot all be dealt"),
        (["AA", "AA", "AA"], "2c3c4d", "", "cannot all be dealt"),
        (["Ax"] * 5, "", "", "cannot all be dealt"),
        (["AsAhKsQh", "QQ"], "", "", "Omaha"),
        (["random"] * 10, "", "".join(DECK[:30]), "too few cards"),
        ([np.ones(5), "QQ"], "", "", "1,326"),
    ],
)
def test_an_impossible_spot_names_its_cause(players, board, dead, named):
    with pytest.raises(LyraError) as error:
        equity(players, board, dead)
    assert named in str(error.value)


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )


def test_equity_is_the_function_and_is_imported_lazily():
    done = python(
        "import sys, lyra.poker.evaluator; assert 'numpy' not in sys.modules\n"
        "import lyra.poker.equities.calculator; from lyra.poker import equity\n"
        "print(equity(['AA', 'KK']).exact); assert 'numba' not in sys.modules"
    )
    assert (done.stdout, done.stderr) == ("True\n", "")


def test_compiled_kernels_are_kept_outside_the_install(tmp_path):
    done = python(
        "from lyra.poker.kernels.ranking import runouts; runouts(7, 56)", NUMBA_CACHE_DIR=str(tmp_path)
    )
    assert done.stderr == ""
    assert list(tmp_path.rglob("*runouts*.nbc"))


def test_warming_leaves_no_kernel_to_compile_in_this_process():
    done = python(
        "import sys, numba; from lyra.poker.warm import warm; warm()\n"
        "modules = [vars(module) for name, module in list(sys.modules.items()) if '.kernels.' in name]\n"
        "kernels = [each for module in modules for each in module.values() if hasattr(each, 'py_func')]\n"
        "print(sum(len(each.stats.cache_misses) for each in kernels))\n"
        "print(*sorted({each.__name__ for each in kernels if each.stats.cache_hits}))"
    )
    misses, loaded = done.stdout.splitlines()
    assert misses == "0"
    assert {"flop_showdowns", "known_hands", "sample", "three_way", "traverse"} <= set(loaded.split())
