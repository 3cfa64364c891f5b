"""A question about results, in the player's words: which sessions, and which figure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from lyra.language.amounts import CURRENCIES, read_amount, read_stakes
from lyra.language.lexicon import Lexicon
from lyra.language.tokens import Token, tokenize
from lyra.store.results import Selection, venue_key
from lyra.store.statistics import WEEKDAYS

Topic = Literal["rate", "spread", "downswing", "ruin", "luck", "extremes", "apart", "bankroll", "tournaments"]
Span = tuple[date, date]

_TOPICS: Lexicon[Topic] = Lexicon(
    {
        "rate": "hourly|winrate|bb/hour|bb/hr|bb/h|confidence, win rate, per|an hour,winning player, beating",
        "spread": "deviation|variance|swingy|sd|stdev|std|volatile",
        "downswing": "downswing|downswings|drawdown|peak, losing streak, down swing, worst run|stretch",
        "ruin": "ruin|ror|rolled|underrolled, go|going broke|bust|busto, bankroll|roll do? i need,big enough",
        "luck": "luck|lucky|unlucky|ev, running|run good|bad|hot|cold|well|above|below, all in|ins",
        "extremes": "best|worst|biggest winning|losing? ever? session|night|win|loss|score",
        "apart": "expenses|tips|tipped|jackpots|jackpot|deposits|deposited|withdrawals|withdrawn|spent|spend",
        "bankroll": "bankroll|roll",
        "tournaments": "tournament|tournaments|tourneys|mtts",
    }
)
_LEADS = "by|per|each|which|what|best|worst|profitable"
_GROUPS = Lexicon(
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
_GAMES = Lexicon({"PLO": "plo|omaha", "NLH": "nlh|nlhe|nl|holdem|hold'em, no limit, hold em"})
_DAYS = Lexicon(
    {frozenset([day]): f"{name}|{name}s" for day, name in enumerate(map(str.lower, WEEKDAYS))}
    | {frozenset([5, 6]): "weekend|weekends", frozenset(range(5)): "weekdays|weeknights|midweek"}
)
_MONTHS = "january february march april may june july august september october november december".split()
_YEAR = re.compile(r"(19[7-9]|20[0-9])[0-9]")
_UNITS = {"day": relativedelta(days=1), "week": relativedelta(days=7), "month": relativedelta(months=1)}
_UNITS["year"] = relativedelta(years=1)
_BEFORE_A_DATE = (
    "in",
    "since",
    "for",
    "of",
    "during",
    "from",
    "before",
    "after",
    "until",
    "to",
    "last",
    "this",
)
# After "at", these name no room.
_NO_PLACE = {
    *"""all poker cash live night nights moment least my this that these those a an it what which each risk
    table tables stakes same different various higher lower home current""".split()
}
_COMMON = {*"the a my at in of and casino club room poker card house hotel game resort live".split()}


@dataclass
class Question:
    selection: Selection = field(default_factory=Selection)
    topics: list[Topic] = field(default_factory=list)
    by: str | None = None
    bankroll: int | None = None


def read_question(text: str, today: date, venues: Sequence[str]) -> Question:
    reader = _Reader(tokenize(text), today)
    reader.take_venues(venues)
    at = 0
    while at < len(reader.tokens):
        at = reader.step(at) or at + 1
    return reader.question


class _Reader:
    def __init__(self, tokens: list[Token], today: date) -> None:
        self.tokens, self.today, self.question = tokens, today, Question()

    def word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def choose(self, name: str, value: object, group: str) -> None:
        """Two of one kind ask for a comparison."""
        if getattr(self.question.selection, name) not in (None, value) or self.question.by == group:
            self.question.by, value = group, None
        self.question.selection = replace(self.question.selection, **{name: value})  # type: ignore[arg-type]

    def take_venues(self, venues: Sequence[str]) -> None:
        """Whole names first, taken out so that "Friday Club" is no weekday."""
        for venue in sorted(venues, key=len, reverse=True):
            name = [token.word for token in tokenize(venue_key(venue))]
            words = [token.word for token in self.tokens]
            for at in range(len(words)):
                plain_word = len(name) == 1 and name[0] in _COMMON and "at" not in words[max(at - 2, 0) : at]
                if name and words[at : at + len(name)] == name and not plain_word:
                    self.choose("venue", venue, "venue")
                    self.tokens[at : at + len(name)] = [self.tokens[at]._replace(word=".")]
                    break

    def step(self, at: int) -> int | None:
        """Read what starts here, and give the index past it."""
        if end := self.period(at):
            return end
        if stakes := read_stakes(self.tokens, at):
            self.choose("blinds", stakes.blinds[:2], "stakes")
            return stakes.end
        if topic := _TOPICS.match(self.tokens, at):
            self.question.topics.append(topic[0])
            return topic[1]
        if group := _GROUPS.match(self.tokens, at):
            self.question.by = group[0]
            return group[1]
        if game := _GAMES.match(self.tokens, at):
            self.choose("game", game[0], "game")
            return game[1]
        if days := _DAYS.match(self.tokens, at):
            chosen = self.question.selection
            self.question.by = "weekday" if chosen.weekdays else self.question.by
            self.question.selection = replace(chosen, weekdays=chosen.weekdays | days[0])
            return days[1]
        if self.word(at) == "in" and (currency := CURRENCIES.match(self.tokens, at + 1)):
            self.question.selection = replace(self.question.selection, currency=currency[0])
            return currency[1]
        if (amount := read_amount(self.tokens, at)) and not amount.unit and amount.value >= 100:
            self.question.bankroll = amount.minor
            return amount.end
        return self.place(at)

    def place(self, at: int) -> int | None:
        """Part of a room's name, or one never played at: better no sessions than everyone's total."""
        start = end = at + 1 + (self.word(at + 1) == "the")
        while self.word(at) == "at" and self.is_name(end):
            end += 1
        if end == start:
            return None
        self.choose("venue", " ".join(token.text for token in self.tokens[start:end]), "venue")
        return end

    def is_name(self, at: int) -> bool:
        word = self.word(at)
        stops = (
            *_BEFORE_A_DATE,
            *"on or vs and so over lately overall now then ever compared is am i with the".split(),
        )
        if not word.isalpha() or word in _NO_PLACE or word in stops or self.span(at):
            return False
        return not (
            read_stakes(self.tokens, at)
            or any(words.match(self.tokens, at) for words in (_GAMES, _DAYS, _TOPICS, _GROUPS))
        )

    def period(self, at: int) -> int | None:
        chosen = self.question.selection
        if self.word(at) in ("last", "past", "previous"):
            number = read_amount(self.tokens, at + 1)
            end = number.end if number else at + 1
            if self.word(end) == ("sessions" if number else "session"):
                self.question.selection = replace(chosen, last=max(int(number.value), 1) if number else 1)
                return end + 1
        if not (found := self.span(at)):
            return None
        (first, last), end = found
        lead = self.word(at - 1 - (self.word(at - 1) == "the"))
        if lead == "since":
            chosen = replace(chosen, since=first)
        elif lead == "after":
            chosen = replace(chosen, since=last + timedelta(days=1))
        elif lead == "before":
            chosen = replace(chosen, until=first - timedelta(days=1))
        elif lead in ("until", "through", "to"):
            chosen = replace(chosen, until=last)
        else:
            if chosen.since and "between" not in (token.word for token in self.tokens):
                self.question.by = (
                    "year" if (last - first).days > 31 or first.year != chosen.since.year else "month"
                )
            chosen = replace(
                chosen, since=min(first, chosen.since or first), until=max(last, chosen.until or last)
            )
        self.question.selection = chosen
        return end

    def span(self, at: int) -> tuple[Span, int] | None:
        """The first and last day of the period named here."""
        word, after, today = self.word(at), self.word(at + 1), self.today
        if word in ("today", "tonight"):
            return (today, today), at + 1
        if word == "yesterday" or (word, after) == ("last", "night"):
            return (today - timedelta(days=1),) * 2, at + 1 + (word == "last")
        if word == "ytd" or (word, after, self.word(at + 2)) == ("year", "to", "date"):
            return _calendar("year", today), at + (1 if word == "ytd" else 3)
        if word in ("this", "last", "past", "previous") and (found := self.relative(at)):
            return found
        # 2000 may also be a bankroll.
        is_money = {self.word(at - 2), self.word(at - 1), after} & {"bankroll", "roll", "with", "dollars"}
        if _YEAR.fullmatch(word) and (not is_money or self.word(at - 1) in ("in", "since", "for")):
            return _calendar("year", date(int(word), 1, 1)), at + 1
        return self.month(at)

    def relative(self, at: int) -> tuple[Span, int] | None:
        word, after, today = self.word(at), self.word(at + 1), self.today
        if word != "past" and self.word(at - 1) != "the" and after in _UNITS:
            return _calendar(after, today if word == "this" else today - _UNITS[after]), at + 2
        if (days := _DAYS.match(self.tokens, at + 1)) and len(days[0]) < 5:
            first = today - timedelta(days=(today.weekday() - min(days[0])) % 7)
            if word != "this" and first + timedelta(days=len(days[0])) > today:
                first -= timedelta(days=7)
            return (first, first + timedelta(days=len(days[0]) - 1)), days[1]
        number = read_amount(self.tokens, at + 1)
        end = number.end if number else at + 1
        if (unit := _UNITS.get(self.word(end).removesuffix("s"))) and not (number and number.value > 1000):
            return (today - unit * (int(number.value) if number else 1) + timedelta(days=1), today), end + 1
        return None

    def month(self, at: int) -> tuple[Span, int] | None:
        word, after = self.word(at), self.word(at + 1)
        number = next(
            (n for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word)), None
        )
        if number is None or (
            word == "may" and self.word(at - 1) not in _BEFORE_A_DATE and not after.isdigit()
        ):
            return None
        if _YEAR.fullmatch(after):
            return _calendar("month", date(int(after), number, 1)), at + 2
        if after in ("last", "this") and self.word(at + 2) == "year":
            return _calendar("month", date(self.today.year - (after == "last"), number, 1)), at + 3
        past = number > self.today.month or (number == self.today.month and self.word(at - 1) == "last")
        return _calendar("month", date(self.today.year - past, number, 1)), at + 1


def _calendar(unit: str, day: date) -> Span:
    """The day, week, month or year that holds this day."""
    starts = {
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "year": date(day.year, 1, 1),
    }
    first = starts.get(unit, day)
    return first, first + _UNITS[unit] - timedelta(days=1)
