"""The solver on the two reference ranges, with two bet sizes and up to two raises on each street."""

from collections.abc import Iterator
from functools import partial

from lyra.bench.speed.equity import reference_spots
from lyra.bench.speed.timing import Timing, cpu_ms
from lyra.poker.cards import parse_cards
from lyra.poker.ranges import parse_range
from lyra.poker.solver.solve import solve

_POT = 100
_SPOTS = (
    ("Jh7h2cTd3s", 3),
    ("Ks9s4s4d2h", 10),
    ("Jh7h2cTd", 3),
    ("Ks9s4s4d", 5),
    ("Jh7h2cTd", 10),
)  # board, SPR


def run(seed: int) -> Iterator[Timing]:
    ip, oop = map(parse_range, reference_spots()["river range v range"]["players"])
    for cards, spr in _SPOTS:
        board = parse_cards(cards)
        street, most_ms = ("river", 20) if len(board) == 5 else ("turn", 2000)
        call = partial(solve, oop, ip, board, _POT, spr * _POT)
        solution = call()
        note = f"{solution.exploitability:.2%} after {solution.iterations} iterations"
        yield Timing(f"{street} {cards}, SPR {spr}", cpu_ms(call, rounds=3)[0], most_ms, note=note)
