"""Small turns of phrase that receipts and answers share."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from lyra.store.tables import Session


def day(when: datetime, now: datetime) -> str:
    return f"{when.day} {when:%B}" + (f" {when.year}" if now - when > timedelta(days=300) else "")


def at_venue(venue: str | None) -> str:
    return f" at {venue}" if venue else ""


def session_name(session: Session) -> str:
    return f"{session.stakes or ''} session{at_venue(session.venue)}".lstrip()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock(played: timedelta) -> str:
    hours, minutes = divmod(int(played.total_seconds() // 60), 60)
    return f"{hours}h{minutes:02}" if hours else f"{minutes} min"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def clipped(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def sentence(text: str) -> str:
    """One line, with its full stop."""
    line = clipped(text, 200)
    return line if line.endswith((".", "!", "?", "…")) else f"{line}."
