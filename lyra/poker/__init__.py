"""The game itself: cards, equity, strategy, the engine and the hand record."""

from typing import TYPE_CHECKING

__all__ = ["equity"]

if TYPE_CHECKING:
    from lyra.poker.equities.calculator import equity
else:

    def __getattr__(name):
        # Lazy, so that importing cards or the hand record does not import numpy.
        if name != "equity":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from lyra.poker.equities.calculator import equity

        return equity
