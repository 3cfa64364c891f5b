"""Showing a turn's events as they come."""

from collections.abc import Callable, Iterable

from lyra.cli.output import console, printable, styled
from lyra.companion.events import Event

_MARKS = {"receipt": ("✓ ", "green"), "notice": ("· ", "yellow"), "question": ("? ", "bold cyan")}


def show_plainly(events: Iterable[Event]) -> None:
    _show(events, lambda text, _: print(printable(text), end="", flush=True))


def show_in_colour(events: Iterable[Event]) -> None:
    _show(
        events,
        lambda text, style: console().print(styled(text, style), end="", soft_wrap=not text.endswith("\n")),
    )


def _show(events: Iterable[Event], write: Callable[[str, str], None]) -> None:
    """A reply streams in pieces on one line; everything else has a line of its own."""
    mid_line = False
    try:
        for kind, text in events:
            if kind == "text":
                write(text if mid_line else text.lstrip(), "")
                mid_line = not text.endswith("\n")
            else:
                mark, style = _MARKS[kind]
                write("\n" * mid_line + f"{mark}{text}\n", style)
                mid_line = False
    finally:
        if mid_line:
            write("\n", "")
