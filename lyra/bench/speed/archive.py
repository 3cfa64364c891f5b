"""The commands whose time grows with all that is stored, from start to exit."""

from collections.abc import Iterator
from pathlib import Path

from lyra.bench.speed.night import OPENING
from lyra.bench.speed.processes import LYRA, timed, timing
from lyra.bench.speed.timing import Timing

_COMMANDS = (
    "sessions --json",
    "players --json",
    "hands --json",
    "export --format csv",
    "export --format phh",
    "backup",
    "doctor",
)


def run(home: Path) -> Iterator[Timing]:
    yield timing("the day's first say, which backs up", timed([*LYRA, "say", OPENING[0]], home))
    for command in _COMMANDS:
        yield timing(command, timed([*LYRA, *command.split()], home))
    everything, elsewhere = home / "everything.json", home / "elsewhere"
    elsewhere.mkdir()
    yield timing("export --format json", timed([*LYRA, "export", "-o", everything], home))
    yield timing("import that into an empty home", timed([*LYRA, "import", everything], elsewhere))
    yield timing("import it again", timed([*LYRA, "import", everything], elsewhere))
