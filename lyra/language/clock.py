"""A time of day, as told."""

from datetime import datetime, timedelta

from lyra.errors import LyraError
from lyra.language.amounts import read_amount
from lyra.language.tokens import tokenize


def next_time(text: str, now: datetime) -> datetime:
    """When the clock next shows "1:30am", "eleven thirty" or "midnight". With no am or pm, the sooner."""
    from dateutil import parser

    tokens = tokenize(text.replace("midnight", "12am").replace("noon", "12pm"))
    words = [token.word for token in tokens]
    if number := read_amount(tokens, 0):
        hour, minute = divmod(int(number.value), 100) if number.value > 24 else (int(number.value), 0)
        words = [f"{hour}:{minute:02}", *(word for word in words if word in ("am", "pm"))]
    try:
        told = parser.parse(" ".join(words), default=now.replace(minute=0, second=0, microsecond=0))
    except (ValueError, OverflowError):
        raise LyraError(f"cannot read the time {text!r}: write it like 1:30am") from None
    once_a_day = words[-1].endswith(("am", "pm")) or told.hour > 12
    return now + (told - now) % timedelta(hours=24 if once_a_day else 12)
