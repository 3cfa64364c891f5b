import pytest

from lyra.bench.statistics import mcnemar, mean, paired, percentile, proportion, wilson


@pytest.mark.parametrize(
    ("successes", "n", "low", "high"), [(23, 24, 0.7976, 0.9926), (4, 4, 0.5101, 1), (0, 1, 0, 0.7935)]
)
def test_wilson(successes, n, low, high):
    found = wilson(successes, n)
    assert (found["low"], found["high"]) == pytest.approx((low, high), abs=5e-5)


def test_copies_within_a_cluster_add_no_confidence():
    outcomes = [index % 4 > 0 for index in range(200)]
    copied = proportion(outcomes * 10, list(range(200)) * 10)
    assert copied["n"] == 2000
    assert copied["low"] == pytest.approx(proportion(outcomes)["low"], abs=0.001)
    assert proportion([True] * 40, [0, 1, 2, 3] * 10)["low"] == wilson(4, 4)["low"]


@pytest.mark.parametrize(
    ("n", "t"), [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042), (121, 1.980), (9999, 1.960)]
)
def test_a_mean_uses_students_t(n, t):
    found = mean([1] + [0] * (n - 1))  # the standard error is 1 / n
    assert (found["high"] - found["value"]) * n == pytest.approx(t, abs=0.001)


def test_the_paired_test_on_students_sleep_data():
    first = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    second = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    found = paired(first, second)
    assert (found["low"], found["high"], found["p"]) == pytest.approx((0.70011, 2.45989, 0.002833), abs=1e-5)


def test_mcnemar_counts_only_disagreements():
    assert mcnemar([True] * 9 + [False] + [True] * 50, [False] * 9 + [True] * 51) == pytest.approx(22 / 1024)
    assert mcnemar([True], [True]) == 1


def test_too_few_values_give_no_figure():
    assert wilson(0, 0)["value"] is mean([])["value"] is mean([3])["low"] is percentile([], 95) is None
    assert paired([1], [0])["p"] == 1
    assert percentile(range(101), 95) == 95
