"""The reference spots."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from lyra.bench.speed.peer import race
from lyra.bench.speed.timing import Timing, cpu_ms
from lyra.poker import equity
from lyra.resources import DATA


def reference_spots() -> dict[str, dict[str, Any]]:
    lines = (DATA / "equity" / "reference.jsonl").read_text(encoding="utf-8").splitlines()
    return {spot["name"]: spot for spot in map(json.loads, lines)}


def run(seed: int) -> Iterator[Timing]:
    for name, spot in reference_spots().items():
        if name.startswith("PLO"):  # which OMPEval does not play
            yield Timing(name, cpu_ms(partial(equity, spot["players"], spot["board"]))[0])
        else:
            yield race(
                name.partition(",")[0], spot["players"], spot["board"], 20 if "range v range" in name else 2
            )
