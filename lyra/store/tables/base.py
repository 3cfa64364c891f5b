"""What all tables share."""

import os
import time
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import String, TypeDecorator
from sqlmodel import Field, SQLModel


class Moment(TypeDecorator[datetime]):
    """A time in UTC, so that it sorts, then the offset it was told in: "2027-01-02T19:30:00.000 -0800"."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Any) -> str | None:
        if value is None:
            return None
        told = value if value.tzinfo else value.astimezone()
        return f"{told.astimezone(UTC).replace(tzinfo=None).isoformat(timespec='milliseconds')} {told:%z}"

    def process_result_value(self, value: str | None, dialect: Any) -> datetime | None:
        if value is None:
            return None
        utc, offset = value.split()
        return datetime.fromisoformat(f"{utc}Z").astimezone(datetime.fromisoformat(utc + offset).tzinfo)


class Row(SQLModel):
    model_config = {"defer_build": True}  # rows are not validated, so start-up need not wait

    id: int = Field(default=None, primary_key=True)


class Fact(Row):
    """A row that a message or an import made. Undo hides it, so every query must leave out `undone`."""

    message_id: int | None = Field(default=None, foreign_key="message.id")
    undone: bool = False
    # For merging one home's export into another: the same fact has the same uid, and the later edit wins.
    uid: str = Field(default_factory=lambda: os.urandom(8).hex())
    edited: int = Field(default=0, sa_column_kwargs={"onupdate": lambda: time.time_ns() // 1_000_000})
