"""The 13×13 grid of starting hands, in the terminal."""

from collections.abc import Callable

from rich.text import Text

from lyra.poker.cards import RANKS

Cell = tuple[str, str]  # text and style


def grid(cell: Callable[[int], Cell | None], width: int = 4) -> Text:
    """Pairs on the diagonal and suited hands above it. `cell` takes a place in CLASSES; None is left empty."""
    text = Text(" " + "".join(f" {rank:>{width}}" for rank in RANKS[::-1]), "bold", no_wrap=True)
    text = Text.assemble(text, no_wrap=True)
    for row, rank in enumerate(RANKS[::-1]):
        text.append(f"\n{rank}", "bold")
        for column in range(13):
            shown, style = cell(13 * row + column) or ("·", "dim")
            text.append(" ").append(f"{shown:>{width}}", style)
    return text


def shade(share: float) -> str:
    """From red through yellow to green."""
    return f"black on color({(203, 209, 221, 149, 77)[min(int(share * 5), 4)]})"
