"""Lyra's `equity` beside OMPEval's, which the optional package pokerfast wraps. One thread each."""

import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from lyra.bench.speed.timing import Timing, cpu_ms
from lyra.poker import equity

_AGREEMENT = 1e-9
_SAMPLED_RUNS = 24
_ERROR = 0.001


@cache
def peer() -> Any:
    """pokerfast's equity function, or None where it is not installed."""
    try:
        from pokerfast import equity as omp
    except ImportError:
        return None
    return omp.equity if omp.available() else None


def race(name: str, players: Sequence[str], board: str, least_ratio: float | None, dead: str = "") -> Timing:
    """Time both from the text of a spot. A peer that gives another answer has not done the same work."""
    ours = equity(players, board, dead)
    if not ours.exact:
        return _race_sampling(name, players, board, least_ratio, dead)
    calls = [lambda: equity(players, board, dead)]
    if not peer():
        return Timing(name, cpu_ms(*calls)[0])
    if not np.allclose(peer()(players, board, dead, threads=1), ours.equities, rtol=0, atol=_AGREEMENT):
        return Timing(name, cpu_ms(*calls)[0], note="OMPEval's answer differs")
    ms, peer_ms = cpu_ms(*calls, lambda: peer()(players, board, dead, threads=1))
    return Timing(name, ms, peer_ms=peer_ms, least_ratio=least_ratio)


def _race_sampling(
    name: str, players: Sequence[str], board: str, least_ratio: float | None, dead: str
) -> Timing:
    ms, error = _ms_to_error(lambda run: equity(players, board, dead, stderr=_ERROR, seed=run).equities)
    if not peer():
        return Timing(name, ms, note=f"scaled to an error of 0.1% from {error:.3%}")
    peer_ms, peer_error = _ms_to_error(
        lambda _: peer()(players, board, dead, exact=False, stdev=_ERROR, threads=1)
    )
    note = f"scaled to an error of 0.1% from {error:.3%} and {peer_error:.3%}"
    return Timing(name, ms, peer_ms=peer_ms, least_ratio=least_ratio, note=note)


def _ms_to_error(sample: Callable[[int], Sequence[float]]) -> tuple[float, float]:
    """The time to a common error, which falls as the root of the time; and the error that the runs showed."""
    sample(0)
    start = time.process_time()
    runs = [sample(run) for run in range(_SAMPLED_RUNS)]
    ms = 1000 * (time.process_time() - start) / _SAMPLED_RUNS
    error = float(np.var(runs, axis=0, ddof=1).mean() ** 0.5)
    return ms * (error / _ERROR) ** 2, error
