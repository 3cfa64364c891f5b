"""Requests to models."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from lyra.store.tables.base import Moment, Row


class Exchange(Row, table=True):
    message_id: int = Field(foreign_key="message.id", index=True)
    backend: str
    address: str = Field(index=True)  # the endpoint's origin, or "local"
    model: str
    at: datetime = Field(sa_type=Moment)  # when it ended, by the wall clock
    seconds: float = 0
    prompt: str | None = None  # kept for the latest exchange alone, since each repeats the one before
    text: str = ""  # as the model wrote it, before the guard
    calls: list[Any] = Field(default_factory=list, sa_type=JSON)
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    cost: float | None = None  # dollars
    failure: str | None = None
    retry_after: float | None = None
