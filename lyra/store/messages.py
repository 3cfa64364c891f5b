"""Looking back over the conversation."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam, exists
from sqlmodel import col, select

from lyra.store.database import Db
from lyra.store.tables import Call, Change, Message, Preference, Question, Session

UNDOING = ("undo_last", "redo")

_CHANGED = exists().where(col(Change.message_id) == Message.id)
_WRITES = (
    select(Message)
    .join(Call)
    .where(col(Call.receipt).is_not(None), col(Message.undone_by).is_(None), _CHANGED)
    .where(col(Message.id) != bindparam("besides"))
    .order_by(col(Call.id).desc())
    .limit(1)
)
_LAST_WRITE = _WRITES.where(col(Call.tool).not_in(UNDOING))
_LAST_CHANGE = _WRITES.where(Call.tool != "redo")
_CALLS = select(Call).where(Call.message_id == bindparam("message"), col(Call.receipt).is_not(None))
_OF_RECENT: list[Any] = [Message.id, Message.at, Message.villain_id, Message.type, Message.text]
_RECENT = (
    select(*_OF_RECENT).where(col(Message.id) < bindparam("before")).order_by(col(Message.id).desc()).limit(6)
)
_QUESTION = (
    select(Question).where(col(Question.answered_by).is_(None)).order_by(col(Question.id).desc()).limit(1)
)
_ACTIVITY = (
    select(Message.at)
    .where(Message.session_id == bindparam("session"), _CHANGED)
    .order_by(col(Message.id).desc())
    .limit(1)
)
_UNDONE = (
    select(Call.tool)
    .join(Message)
    .where(
        col(Message.id) > bindparam("since"),
        Message.undone_by == bindparam("message"),
        col(Call.receipt).is_not(None),
    )
)
_PREFERENCES = select(Preference.key, Preference.value)


class Recent(NamedTuple):
    id: int
    at: datetime
    villain_id: int | None
    type: str | None
    text: str


def recent_messages(db: Db, before: int) -> list[Recent]:
    """Newest first."""
    return [Recent(*row) for row in db.exec(_RECENT, params={"before": before})]


def typed_lately(db: Db) -> list[str]:
    """Newest first."""
    return list(db.exec(select(Message.text).order_by(col(Message.id).desc()).limit(500)))


def last_write(db: Db, besides: int) -> Message | None:
    """The message that undo would reverse."""
    return db.exec(_LAST_WRITE, params={"besides": besides}).first()


def last_change(db: Db, besides: int) -> Message | None:
    """The same, but an undo counts too."""
    return db.exec(_LAST_CHANGE, params={"besides": besides}).first()


def writes_of(db: Db, message_id: int) -> list[Call]:
    return list(db.exec(_CALLS, params={"message": message_id}))


def undone_by(db: Db, message_id: int) -> list[str]:
    """The tools whose work this message took back. Only a recent one can have been."""
    return list(db.exec(_UNDONE, params={"message": message_id, "since": message_id - 20}))


def last_question(db: Db) -> Question | None:
    return db.exec(_QUESTION).first()


def last_activity(db: Db, session: Session) -> datetime:
    """When something was last saved in this session."""
    return max(db.exec(_ACTIVITY, params={"session": session.id}).first() or session.start, session.start)


def preferences(db: Db) -> dict[str, str]:
    return dict(db.exec(_PREFERENCES).all())


def prefer(db: Db, key: str, value: str) -> None:
    row = db.exec(select(Preference).where(Preference.key == key)).first() or Preference(key=key, value=value)
    row.value = value
    db.add(row)
