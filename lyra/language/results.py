"""The words of a question about results over many nights."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal

from lyra.language.amounts import read_stakes
from lyra.language.lexicon import Lexicon
from lyra.language.periods import DAYS, read_period
from lyra.language.tokens import Token

Topic = Literal["rate", "spread", "downswing", "ruin", "luck", "extremes", "apart", "bankroll", "tournaments"]

TOPICS: Lexicon[Topic] = Lexicon(
    {
        "rate": """hourly|winrate|bb/hour|bb/hr|bb/h|bb/100|confidence, win rate, per|an hour
            winning player, beating""",
        "spread": "deviation|variance|swingy|sd|stdev|std|volatile",
        "downswing": "downswing|downswings|drawdown|peak, losing streak, down swing, worst run|stretch",
        "ruin": "ruin|ror|rolled|underrolled, go|going broke|bust|busto, bankroll|roll do? i need,big enough",
        "luck": "luck|lucky|unlucky|ev, running|run good|bad|hot|cold|well|above|below, all in|ins",
        "extremes": "best|worst|biggest winning|losing? ever? session|night|win|loss|score",
        "apart": """expenses|tip|tips|tipped|jackpots|jackpot|deposits|deposited|withdrawals|withdrawn
            spent|spend""",
        "bankroll": "bankroll|roll",
        "tournaments": "tournament|tournaments|tourneys|mtts",
    }
)
_LEADS = "by|per|each|which|what|best|worst|profitable"
GROUPS = Lexicon(
    {
        "venue": f"{_LEADS} venue|venues|casino|casinos|room|rooms|cardroom|place|location, where",
        "stakes": f"{_LEADS} stakes|stake|limit|limits|blinds",
        "weekday": f"{_LEADS} weekday|weekdays|day|days, which|what night|nights, day of the? week",
        "length": "length, long|longer|short|shorter sessions, how long should",
        "game": f"{_LEADS} game|games",
        "month": f"{_LEADS} month|months, monthly",
        "year": f"{_LEADS} year|years, yearly",
    }
)
GAMES = Lexicon({"PLO": "plo|omaha", "NLH": "nlh|nlhe|nl|holdem|hold'em, no limit, hold em"})

_CUES = Lexicon(
    {
        "leaks": """leak|leaks, my|common|biggest|recurring mistakes, keep doing wrong
            tilt cost|costs|costing
            play|do|results|run after|when|on a? i? am? tilt|tilting|tilted|reset|resets""",
        "stats": """hourly|winrate|stats|results|downswing|downswings|drawdown|deviation|ror
            rolled|underrolled
            bb/hour|bb/hr|bb/h|bb/100, win rate, per|an hour
            risk of ruin, risk|chance|chances of going broke|bust
            winning|losing|profitable player, all in luck|ev, above|below ev, losing streak, my variance|graph
            running|run in|on? my? all in|ins, running|run good|bad|hot|cold|well in|on? all in|ins
            is|'s my bankroll|roll, bankroll|roll do? i need, how many sessions, hours have|did i
            my average session|night|win|loss|profit|result, how often do i win|lose
            total profit|winnings
            best|worst|biggest winning|losing? session|night|win|loss|score|month|year|venue|stakes|day""",
        "outcome": """up|down|win|won|winning|lose|lost|losing|profit|profitable|net|made|make
            earned|ahead|behind
            doing|going|beating|beat|better|worse|best|run|running|spent|spend|tip|tipped|expenses|tips
            did|do|have i do|done, how was""",
        "ever": "lifetime|overall|ever|altogether|lately|recently, all time, sessions",
        "not": """tonight|today|now|should|he|she|they|his|her|their|him|hand|hands
            pot|flop|turn|river|preflop
            this session|table|game, what is a|an, what 's a|an, mean""",
    }
)
_NO_ROOM = {"all", "least", "table", "moment", "this", "my", "showdown", "it", "poker"}
_ANY_DAY = date(2024, 6, 15)  # only whether a period is named matters here


def asked_for(tokens: Sequence[Token]) -> Literal["stats", "leaks"] | None:
    """The tool that answers a question or a request, if it is about the player's record and not tonight."""

    def found(words: Lexicon[Any]) -> set[Any]:
        return {match[0] for at in range(len(tokens)) if (match := words.match(tokens, at))}

    cues, words = found(_CUES), [token.word for token in tokens]
    if "not" in cues:
        return None
    if "leaks" in cues:
        return "leaks"
    if "stats" in cues:
        return "stats"
    after_at = [words[at + 1 + (words[at + 1] == "the")] for at in range(len(words) - 2) if words[at] == "at"]
    after_at += words[-1:] if words[-2:-1] == ["at"] else []
    scoped = (
        "ever" in cues
        or found(GROUPS) | found(DAYS) | found(GAMES)
        or any(word.isalpha() and word not in _NO_ROOM for word in after_at)
        or any(read_stakes(tokens, at) or read_period(tokens, at, _ANY_DAY) for at in range(len(tokens)))
    )
    own = {"i", "my", "me", "net", "profit"} & set(words)
    spending = {"spent", "spend", "tip", "tipped"} & set(words) and words[:2] == ["how", "much"]
    return "stats" if own and "outcome" in cues and (scoped or spending) else None
