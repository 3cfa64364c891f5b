"""Questions about equity, outs and pot odds, as arguments for the tool `analyze_spot`."""

from lyra.language.spots.questions import read_spot

__all__ = ["read_spot"]
