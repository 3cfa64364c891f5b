"""`lyra bench speed`."""

import json
import os
import platform
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from lyra.bench.speed import SUITES
from lyra.bench.speed.timing import Timing
from lyra.cli.options import Json
from lyra.cli.output import console, print_json, table
from lyra.errors import LyraError


def speed(
    suites: Annotated[
        list[str] | None,
        typer.Option("--suite", metavar="NAME", help=f"{', '.join(SUITES)}. Repeatable; default: all."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Draws the spots of the suite `unseen`.")] = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", file_okay=False, help="Also write DIR/summary.json.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Time Lyra on this machine, and its equity beside OMPEval's if pokerfast is installed."""
    if unknown := set(suites or ()) - set(SUITES):
        raise LyraError(f"there is no suite {min(unknown)!r}: choose from {', '.join(SUITES)}")
    if out:
        out.mkdir(parents=True, exist_ok=True)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read when numpy is imported
    results = {}
    for name in suites or SUITES:
        timings = list(import_module(f"lyra.bench.speed.{name}").run(seed))
        results[name] = [timing.public() for timing in timings]
        if not as_json:
            _show(SUITES[name], timings)
    summary = {
        "machine": platform.platform(),
        "python": platform.python_version(),
        "seed": seed,
        "suites": results,
    }
    if out:
        (out / "summary.json").write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
    if as_json:
        print_json(summary)
    elif any(
        name in results and not any(row["peer_ms"] for row in results[name]) for name in ("equity", "unseen")
    ):
        console().print('To time OMPEval too, install the extra: pip install ".[peers]"')


def _show(title: str, timings: list[Timing]) -> None:
    columns: dict[str, Sequence[object]] = {
        "": [timing.name for timing in timings],
        ">ms": [_figure(timing.ms) for timing in timings],
        ">OMPEval ms": [timing.peer_ms and _figure(timing.peer_ms) for timing in timings],
        ">Faster": [timing.ratio and f"{_figure(timing.ratio)}×" for timing in timings],
        "Target": [_target(timing) for timing in timings],
        "Note": [timing.note for timing in timings],
    }
    used = {header: cells for header, cells in columns.items() if any(cells)}
    console().print(table(used, zip(*used.values(), strict=True), title))
    console().print()


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def _target(timing: Timing) -> str:
    if timing.met is None:
        return ""
    goal = f"{timing.most_ms:,g} ms" if timing.most_ms else f"{timing.least_ratio:g}×"
    return f"{goal}: {'met' if timing.met else 'MISSED'}"
