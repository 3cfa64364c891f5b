"""Opening the database, and its transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlmodel import Session as Db
from sqlmodel import SQLModel, create_engine

from lyra.settings import home
from lyra.store import journal

__all__ = ["Db", "Store"]

VERSION = 1


class Store:
    """Safe to share between threads; other processes may have the same file open."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "lyra.db"
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.path)), connect_args={"timeout": 30}
        )
        event.listen(self.engine, "connect", _configure)
        with self.reading() as db:
            version = db.connection().exec_driver_sql("PRAGMA user_version").scalar()
        if version == 0:
            with self.writing() as db:
                SQLModel.metadata.create_all(db.connection())
                db.connection().exec_driver_sql(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def reading(self) -> Iterator[Db]:
        """One consistent view. Rows stay readable after it ends."""
        with Db(self.engine, expire_on_commit=False) as db:
            db.connection().exec_driver_sql("BEGIN")
            yield db

    @contextmanager
    def writing(self, message_id: int | None = None) -> Iterator[Db]:
        """One transaction, committed on leaving. Its changes to facts are that message's, for undo."""
        with Db(self.engine, expire_on_commit=False, info={journal.MESSAGE: message_id}) as db:
            db.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield db
            db.commit()

    def close(self) -> None:
        self.engine.dispose()


def _configure(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # transactions are begun by name, above
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
