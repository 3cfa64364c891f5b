"""The heads-up spots that take longest: the widest ranges, and no symmetry between suits to lean on."""

from collections.abc import Iterator
from functools import partial

from lyra.bench.speed.timing import Timing, cpu_ms
from lyra.poker import equity

_WIDEST = ("random", "random")
_LOPSIDED = ("random,AhKd:0.5", "random,QcJh:0.5")
# Players, board, dead cards, and the most milliseconds allowed.
_SPOTS = {
    "preflop, every hand": (_WIDEST, "", "", 25),
    "preflop, every hand, dead cards": (_WIDEST, "", "2c7d", 25),
    "preflop, two hands, dead cards": (("AhKh", "QsJs"), "", "2c7d", 25),
    "two-tone flop, every hand": (_WIDEST, "Jh7h2c", "", 25),
    "monotone flop, every hand": (_WIDEST, "Jh7h2h", "", 25),
    "flop without suits": (_WIDEST, "J72", "", 250),
    "flop without suits, no symmetry": (_LOPSIDED, "J72", "", 250),
    "turn without suits, no symmetry": (_LOPSIDED, "J72T", "", 250),
    "river without suits, no symmetry": (_LOPSIDED, "J72T3", "", 250),
}


def run(seed: int) -> Iterator[Timing]:
    for name, (players, board, dead, most_ms) in _SPOTS.items():
        yield Timing(name, cpu_ms(partial(equity, players, board, dead, seed=seed), rounds=3)[0], most_ms)
