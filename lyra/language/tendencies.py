"""The habits that a read bears witness to."""

from functools import lru_cache

from lyra.language.lexicon import Lexicon
from lyra.language.tokens import tokenize

_HABITS = Lexicon(
    {
        "limps": "limp|limps|limped|limping|overlimped|overlimps|l/c",
        "limp-raises": "l/rr|l/r, limp|limps|limped raise|raises|raised|reraise|reraises|reraised",
        "cold-calls": "flats|flatted|coldcalled, cold call|calls|called",
        "3-bets": "3bet|3bets|3b|3b'd|3betting|squeezed|squeezes, three|3 bet|bets",
        "4-bets": "4bet|4bets|4b|4b'd, four|4 bet|bets",
        "check-raises": "x/r|x/r'd|checkraise|checkraises|checkraised, check raise|raises|raised",
        "donk bets": "donk|donks|donked",
        "overbets": "overbet|overbets",
        "bluffs shown": "bluff|bluffs|bluffed|bluffing, with air|nothing, with a? busted|missed",
        "shoves": "shove|shoves|shoved|jam|jams|jammed",
        "calls down": "called|calls down|off, called|calls three|3 streets, hero call|calls|called",
        "slow-plays": "slowplays|slowplayed|traps|trapped, slow plays|played",
        "straddles": "straddles",
    }
)
# After these, the move is someone else's, or was not made: "folded to a 3bet", "never bluffs".
_NOT_THEIRS = frozenset("a an the my his her never not no i".split())
_SHOWN = frozenset("showed shows tabled".split())


@lru_cache(maxsize=4096)
def habits_in(note: str) -> frozenset[str]:
    tokens = tokenize(note)
    words = [token.word for token in tokens]
    habits, at = set(), 0
    while at < len(tokens):
        found = _HABITS.match(tokens, at)
        before = words[max(at - 2, 0) : at]
        if found and (not before or before[-1] not in _NOT_THEIRS or before[0] in _SHOWN):
            habits.add(found[0])
        at = found[1] if found else at + 1
    return frozenset(habits)
