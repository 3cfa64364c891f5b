"""Time a whole `lyra bench tournament` against bare pokerkit playing the same hands, in CPU seconds.

Run: python scripts/tournament_speed.py [SEATS [HANDS]]
"""

import resource
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any

from pokerkit import Automation, NoLimitTexasHoldem

AUTOMATED = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)


def bare(hand: dict[str, Any], moves: list[list[str]]) -> None:
    """The least that pokerkit must do: no decisions, no log, and nothing to parse."""
    stacks, forced = hand["starting_stacks"], (hand["antes"], hand["blinds_or_straddles"], hand["min_bet"])
    state = NoLimitTexasHoldem.create_state(AUTOMATED, True, *forced, stacks, len(stacks))
    for _, move, *given in moves:
        if move == "dh":
            state.deal_hole(given[1])
        elif move == "db":
            state.burn_card("??")
            state.deal_board(given[0])
        elif move == "f":
            state.fold()
        elif move == "cc":
            state.check_or_call()
        elif move == "cbr":
            state.complete_bet_or_raise_to(int(given[0]))
    assert state.stacks == hand["finishing_stacks"]


def main(seats: int = 2, hands: int = 10_000) -> None:
    models = [f"--model={('random', 'caller')[seat % 2]}" for seat in range(seats)]
    with tempfile.TemporaryDirectory() as out:
        options = ["--format=duplicate", f"--hands={hands // seats}", f"--out={out}", "--json"]
        command = [sys.executable, "-m", "lyra", "bench", "tournament", *models, *options]
        subprocess.run(command, check=True, capture_output=True)
        ours = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        played = tomllib.loads((Path(out) / "hands.phhs").read_text(encoding="utf-8")).values()
    parsed = [(hand, [action.split() for action in hand["actions"]]) for hand in played]
    start = time.process_time()
    for hand, moves in parsed:
        bare(hand, moves)
    theirs = time.process_time() - start
    print(f"{len(parsed):,} hands: Lyra {ours:.1f} s, pokerkit {theirs:.1f} s, {ours / theirs:.2f}×")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
