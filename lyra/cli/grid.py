"""The 13×13 grid of starting hands, in the terminal."""

from collections.abc import Sequence
from math import isnan

from rich.text import Text

from lyra.poker.cards import RANKS

Cell = tuple[str, str]  # text and style


def grid(cells: Sequence[Cell | None], rows: str = RANKS[::-1]) -> Text:
    """A column for each rank. The cells go row by row, as CLASSES does, and None is left empty."""
    text = Text().append(" " + "".join(f" {rank:>4}" for rank in RANKS[::-1]), "bold")
    for row, label in enumerate(rows):
        text.append(f"\n{label}", "bold")
        for column in range(13):
            shown, style = cells[13 * row + column] or ("·", "dim")
            text.append(" ").append(f"{shown:>4}", style)
    return text


def shaded(share: float | None) -> Cell | None:
    """A percentage, from red through yellow to green."""
    if share is None or isnan(share):
        return None
    return f"{100 * share:.0f}", f"black on color({(203, 209, 221, 149, 77)[min(int(share * 5), 4)]})"
