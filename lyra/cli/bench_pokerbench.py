"""`lyra bench pokerbench`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lyra.backends.registry import open_backend, resolve_all
from lyra.bench.calls import Limits
from lyra.bench.pokerbench.policies import POLICIES
from lyra.bench.pokerbench.run import set_paper, sit
from lyra.bench.runner import Run, identity
from lyra.cli.bench_options import Concurrency, Models, Out, Retries, Rpm, run_folder, show
from lyra.cli.options import Json
from lyra.settings import load_settings


def pokerbench(
    ctx: typer.Context,
    panel: Annotated[Literal["preflop", "postflop"], typer.Option(help="The panels are scored apart.")],
    models: Models = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", exists=True, dir_okay=False, help="Test rows, in place of the published panel."
        ),
    ] = None,
    shots: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            exists=True,
            dir_okay=False,
            help="Training rows to draw the five demonstrations from. Repeatable, pre-flop first.",
        ),
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N rows.")] = None,
    max_tokens: Annotated[int, typer.Option(min=1, help="Of a reply, with any reasoning.")] = 256,
    out: Out = None,
    as_json: Json = False,
    concurrency: Concurrency = 4,
    rpm: Rpm = None,
    retries: Retries = 4,
) -> None:
    """Grade models, or Lyra's own strategy, against PokerBench's solver answers."""
    names = list(dict.fromkeys(models or [ctx.obj or "lyra"]))
    configs = resolve_all([name for name in names if name not in POLICIES], load_settings())
    backends = {name: open_backend(name, settings) for name, settings in configs.items()}
    paper = set_paper(panel, data, shots or [], limit, prompted=bool(backends))
    config = paper.config() | {"models": dict.fromkeys(names) | identity(configs), "max_tokens": max_tokens}
    limits = Limits(concurrency if backends else 1, rpm, retries)
    with Run(run_folder(out, "pokerbench"), "pokerbench", config, limits) as run:
        summary = sit(run, paper, names, backends, max_tokens)
    show(run, summary, as_json)
