"""Fetching the `local` backend's model, after asking."""

import sys

import typer

from lyra.backends.registry import resolve
from lyra.backends.weights import on_disk, on_hub
from lyra.cli.output import printable
from lyra.settings import OFFLINE, Settings


def offer_download(settings: Settings) -> None:
    """Does nothing unless the chosen backend lacks its file and someone is there to ask."""
    if settings.backend == OFFLINE or not sys.stdin.isatty():
        return
    chosen = resolve(settings.backend, settings)
    if chosen.kind != "local" or not chosen.model:
        return
    from lyra.backends.local import require_library

    require_library(settings.backend)
    if on_disk(chosen.model) is None:
        download = on_hub(chosen.model)
        question = f"Download {download.file} ({download.size / 1e9:.1f} GB) from {download.repo}?"
        if typer.confirm(printable(question), err=True):
            download.fetch()
