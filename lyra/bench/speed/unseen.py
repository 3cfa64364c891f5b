"""Spots of each kind, with cards and ranges drawn from the seed, so that none was tuned on."""

from collections.abc import Iterator
from random import Random

from lyra.bench.speed.peer import race
from lyra.bench.speed.timing import Timing
from lyra.poker.cards import DECK, RANKS

# Known hands, ranges, board cards, dead cards.
_KINDS = {
    "preflop hand v range": (1, 1, 0, 0),
    "preflop hand v hand, dead cards": (2, 0, 0, 2),
    "preflop three hands": (3, 0, 0, 0),
    "flop hand v hand": (2, 0, 3, 0),
    "flop hand v range": (1, 1, 3, 0),
    "turn hand v range": (1, 1, 4, 0),
    "river hand v range": (1, 1, 5, 0),
    "flop range v range": (0, 2, 3, 0),
    "turn range v range": (0, 2, 4, 0),
    "river range v range": (0, 2, 5, 0),
    "flop four hands": (4, 0, 3, 0),
    "flop hand v two ranges": (1, 2, 3, 0),
    "preflop hand v three ranges": (1, 3, 0, 0),
    "flop five ranges": (0, 5, 3, 0),
}


def run(seed: int) -> Iterator[Timing]:
    random = Random(seed)
    for name, kind in _KINDS.items():
        players, board, dead = random_spot(random, *kind)
        yield race(name, players, board, None, dead)


def random_spot(random: Random, hands: int, ranges: int, board: int, dead: int) -> tuple[list[str], str, str]:
    deck = random.sample(DECK, len(DECK))

    def take(count: int) -> str:
        return "".join(deck.pop() for _ in range(count))

    return [take(2) for _ in range(hands)] + [_range(random) for _ in range(ranges)], take(board), take(dead)


def _range(random: Random) -> str:
    """A range of about a tenth to a half of all hands, in the notation that OMPEval reads too."""
    tokens = [random.choice(RANKS[:8]) * 2 + "+"]
    for kind, lowest in (("s", random.randint(3, 10)), ("o", random.randint(7, 11))):
        tokens += [f"{RANKS[high]}{random.choice(RANKS[:high])}{kind}+" for high in range(12, lowest - 1, -1)]
    return ",".join(tokens)
