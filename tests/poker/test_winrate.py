import math
import random

import pytest

from lyra.poker.winrate import WinRate, win_rate, worst_downswing


@pytest.mark.parametrize(("count", "t"), [(3, 4.303), (6, 2.571), (11, 2.228), (31, 2.042)])
def test_equal_sessions_give_students_interval(count, t):
    results = [(-1) ** at * 50.0 * at for at in range(count)]
    mean = sum(results) / count
    error = math.sqrt(sum((result - mean) ** 2 for result in results) / (count - 1) / count)
    rate = win_rate([(result, 4) for result in results])
    assert rate.mean == pytest.approx(mean / 4)
    assert rate.interval[1] - rate.mean == pytest.approx(t * error / 4, rel=2e-3)


def test_the_interval_holds_the_true_rate_95_times_in_100():
    rng, held = random.Random(1), 0
    for _ in range(2000):
        lengths = [rng.uniform(1, 10) for _ in range(25)]
        low, high = win_rate([(rng.gauss(8 * hours, 80 * hours**0.5), hours) for hours in lengths]).interval
        held += low < 8 < high
    assert 0.93 < held / 2000 < 0.965


def test_two_sessions_give_no_interval():
    assert win_rate([(100, 2), (-40, 4)]) == WinRate(10)
    assert win_rate([]) is None


def test_risk_of_ruin():
    rate = WinRate(20, 300)
    assert rate.risk_of_ruin(5000) == pytest.approx(0.1084, abs=1e-4)
    assert rate.risk_of_ruin(rate.bankroll_for(0.05)) == pytest.approx(0.05)
    assert WinRate(-1, 300).risk_of_ruin(10**9) == 1
    assert WinRate(-1, 300).bankroll_for(0.05) is None


@pytest.mark.parametrize(
    ("results", "fall"),
    [([5, -3, 1, -4, 9, -5], [-3, 1, -4]), ([-2, -1, 9], [-2, -1]), ([1, 2], []), ([], [])],
)
def test_worst_downswing(results, fall):
    assert results[worst_downswing(results)] == fall
