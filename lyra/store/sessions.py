"""Finding the session in play, and its clock."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from lyra.store.database import Db
from lyra.store.tables import Session

# How long after a cash-out a hand or a read still belongs to that night.
AFTERGLOW = timedelta(hours=6)

_KEPT = select(Session).where(~col(Session.undone))
_OPEN = _KEPT.where(col(Session.open)).order_by(col(Session.id).desc()).limit(1)
_LATEST = _KEPT.order_by(col(Session.start).desc()).limit(1)


def open_session(db: Db) -> Session | None:
    return db.exec(_OPEN).first()


def latest_session(db: Db) -> Session | None:
    """The open session, or else the last one played."""
    return open_session(db) or db.exec(_LATEST).first()


def tonight(db: Db, now: datetime) -> Session | None:
    """The session that something told now belongs to."""
    session = latest_session(db)
    return session if session and belongs(session, now) else None


def belongs(session: Session, now: datetime) -> bool:
    return session.open or (session.end is not None and timedelta(0) <= now - session.end < AFTERGLOW)


def time_played(session: Session, now: datetime) -> timedelta:
    """Time at the table, breaks left out."""
    until = session.end or (now if session.open else session.start)
    away = timedelta(seconds=session.break_seconds) + time_on_break(session, until)
    return max(until - session.start - away, timedelta(0))


def time_on_break(session: Session, now: datetime) -> timedelta:
    """The length so far of the break in progress, which runs no longer than was told."""
    if session.break_since is None:
        return timedelta(0)
    return max(min(now, session.break_until or now) - session.break_since, timedelta(0))


def end_break(session: Session, now: datetime) -> timedelta:
    away = time_on_break(session, now)
    session.break_seconds += int(away.total_seconds())
    session.break_since = session.break_until = None
    return away


def running_net(session: Session) -> int | None:
    if not session.open:
        return session.net
    return None if session.stack is None or session.invested is None else session.stack - session.invested
