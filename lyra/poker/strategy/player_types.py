"""The kinds of live player, and telling one from what has been said about them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from lyra.resources import DATA


@dataclass(frozen=True)
class PlayerType:
    """How a player departs from balanced play. data/ranges/player-types.toml explains the factors."""

    name: str
    plays: float = 1.0
    raises: float = 1.0
    bluffs: float = 1.0
    folds: float = 1.0

    @property
    def balanced(self) -> bool:
        return self.bluffs == self.folds == 1


_ENTRIES = tomllib.loads((DATA / "ranges" / "player-types.toml").read_text(encoding="utf-8"))
_TYPE_OF = {word: name for name, entry in _ENTRIES.items() for word in entry.pop("words")}
_TYPE_OF |= {word.replace("'", ""): name for word, name in _TYPE_OF.items()}
_PHRASES = re.compile(
    r"\b(?P<denied>(?:not|no|isn'?t|wasn'?t|ain'?t|hardly|no longer) (?:(?:an?|that|so|very|really|as) )*)?"
    rf"(?P<phrase>{'|'.join(map(re.escape, sorted(_TYPE_OF, key=len, reverse=True)))})s?\b"
)
# Words that say little beside another: a "nitty reg" is a nit, and a "tight passive" player no station.
_VAGUE = {"reg", "regular", "rec", "recreational", "loose", "passive", "aggressive"}
_RECENCY = 1.3

TYPES = {name: PlayerType(name, **entry) for name, entry in _ENTRIES.items()}


def player_type(texts: Iterable[str]) -> str | None:
    """The type that these remarks, oldest first, most support. Later ones count for more."""
    support: dict[str, float] = defaultdict(float)
    for text in texts:
        found = list(_PHRASES.finditer(text.lower().replace("’", "'").replace("-", " ")))
        if found:
            support = defaultdict(float, {name: score / _RECENCY for name, score in support.items()})
        for match in found:
            name = _TYPE_OF[match["phrase"]]
            support[name] = (
                0 if match["denied"] else support[name] + (0.4 if match["phrase"] in _VAGUE else 1)
            )
    return max((name for name in support if support[name]), key=support.__getitem__, default=None)
