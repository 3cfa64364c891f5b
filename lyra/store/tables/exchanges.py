"""Requests to models."""

from sqlmodel import Field

from lyra.store.tables.base import Row


class Exchange(Row, table=True):
    message_id: int = Field(foreign_key="message.id", index=True)
    backend: str
    model: str
