"""Sampling a spot until its standard error is small enough."""

import numpy as np

from lyra.poker.equities.setup import Setup
from lyra.poker.kernels.ranking import TABLES
from lyra.poker.kernels.sampling import SHARE, SHARE_SQUARED, WEIGHT_SHARE, WEIGHT_SQUARED, sample, seat
from lyra.poker.kernels.tables import FULL_DECK, Array

_PILOT = 4000  # tries
_FEWEST_DEALS = 1000  # before their spread is trusted
_LONGEST_CALL = 1_000_000  # tries, so that Ctrl-C is heard
_TRIES_IN_TURN = 0.5  # times 1 / stderr²: the most spent on ranges that nearly always clash


def sample_to(setup: Setup, stderr: float, seed: int) -> tuple[Array, float]:
    """The tally, and the largest standard error in it. The tally is empty if no deal could be found."""
    # The narrowest ranges first, as they are the likeliest to be left with nothing.
    order = np.argsort([np.count_nonzero(weights) for weights in setup.ranges], kind="stable")
    ranges = np.array([setup.ranges[player] for player in order])
    table = TABLES, seat(ranges), ranges, np.array(setup.boards), FULL_DECK & ~setup.dead
    sums = np.zeros((len(ranges), 6))
    deals, state = sample(*table, _PILOT, False, seed % 2**63, sums)
    tries, error = _PILOT, 1.0
    if in_turn := deals < _PILOT / 400:
        sums[:], deals, tries = 0, 0, 0
    while deals < _FEWEST_DEALS or (error := _stderr(sums)) > stderr:
        if in_turn and tries > (max(_TRIES_IN_TURN / stderr**2, 100_000) if deals else 100_000):
            error = _stderr(sums) if deals > 1 else 1.0
            break
        wanted = _FEWEST_DEALS / max(deals, 1) if deals < _FEWEST_DEALS else (error / stderr) ** 2
        more = min(int(tries * (min(wanted, 10) - 1)) + _PILOT // 8, _LONGEST_CALL // (20 if in_turn else 1))
        dealt, state = sample(*table, more, in_turn, state, sums)
        deals, tries = deals + dealt, tries + more
    return sums[order.argsort(), :3], error


def _stderr(sums: Array) -> float:
    total = sums[:, SHARE].sum()
    mean = sums[:, SHARE] / total
    spread = sums[:, SHARE_SQUARED] - 2 * mean * sums[:, WEIGHT_SHARE] + mean**2 * sums[:, WEIGHT_SQUARED]
    return float(max(spread.max(), 0) ** 0.5 / total)
