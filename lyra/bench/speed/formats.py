"""`lyra export` and `lyra import` in each format, from start to exit."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lyra.bench.speed.processes import LYRA, timed, timing
from lyra.bench.speed.stores import DATABASE, build
from lyra.bench.speed.timing import Timing

_SAMPLE = 0.02  # of ten years
_SUFFIXES = {"csv": "csv", "json": "json", "phh": "phhs", "pokerstars": "txt", "ohh": "ohh"}


def run(seed: int) -> Iterator[Timing]:
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        build(home / DATABASE, _SAMPLE, seed)
        for format, suffix in _SUFFIXES.items():
            file = home / f"export.{suffix}"
            yield timing(f"export {format}", timed([*LYRA, "export", "--format", format, "-o", file], home))
            yield _imported(f"import {format}", file)
        yield _imported("import phh, a file a hand", _split(home / "export.phhs"))


def _imported(name: str, source: Path) -> Timing:
    with TemporaryDirectory() as home:
        done = timed([*LYRA, "import", source], Path(home))
    return replace(timing(name, done), note=done.first_line.strip())


def _split(file: Path) -> Path:
    folder = file.with_suffix("")
    folder.mkdir()
    for number, hand in enumerate(re.split(r"(?m)^\[\d+\]\n", file.read_text(encoding="utf-8"))[1:]):
        (folder / f"{number}.phh").write_text(hand, encoding="utf-8")
    return folder
