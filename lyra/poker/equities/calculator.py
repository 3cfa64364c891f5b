"""`equity`: choose the quickest exact method for a spot, and sample where there is none."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lyra.errors import LyraError
from lyra.poker.equities.preflop import preflop_tally
from lyra.poker.equities.setup import Cards, Player, set_up, undealable

LEAST_STDERR = 5e-5


@dataclass(frozen=True)
class Equity:
    equities: list[float]  # each player's share of the pot
    wins: list[float]  # how often each takes it all
    ties: list[float]  # how often each splits it
    exact: bool
    stderr: float  # the largest standard error of any equity; 0 when exact
    suitings: int  # how many boards fit the one told; more than 1 where suits were left out


def equity(
    players: Sequence[Player],
    board: Cards = "",
    dead: Cards = "",
    *,
    suits: str | None = None,
    stderr: float = 0.001,
    seed: int = 0,
) -> Equity:
    """Each player's equity at showdown. A player is range notation, an Omaha hand, or 1,326 weights.

    >>> round(equity(["AhKh", "TT+,AQs+,AKo"]).equities[0], 4)
    0.457

    `suits` is the flop's texture, such as "rainbow". `stderr` and `seed` apply only where a spot is sampled.
    """
    if not LEAST_STDERR <= stderr <= 1:
        raise LyraError(f"the standard error to sample to must be from {LEAST_STDERR:.5f} to 1")
    setup = set_up(players, board, dead, suits)
    error = None
    if len(setup.ranges) == 2 and setup.boards == [0] and not setup.dead:
        tally = preflop_tally(*setup.ranges)
    else:
        # Imported here so that a pre-flop match-up, or a mistake, never waits for numba.
        from lyra.poker.equities import exact, sampled

        if (counted := exact.count(setup)) is not None:
            tally = counted
        else:
            tally, error = sampled.sample_to(setup, stderr, seed)
    if not (total := sum(tally[:, 0].tolist())) > 0:
        raise undealable(players)
    shares, wins, ties = np.abs(tally.T / total).tolist()  # a share of 0 can round to just under it
    return Equity(shares, wins, ties, error is None, error or 0.0, len(set(setup.boards)))
