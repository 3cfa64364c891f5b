"""Which schema a database has, found without importing Alembic."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import Connection
from sqlmodel import SQLModel

from lyra.store.faults import StoreError

MIGRATIONS = Path(__file__).with_name("migrations")


def latest() -> int:
    """Migrations are numbered from 1, and never removed."""
    return sum(1 for _ in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def version(execute: Callable[[str], Any], path: Path) -> int:
    """The number of the last migration applied, or 0 for an empty file. One too new to use is refused."""
    tables = [name for (name,) in execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    if not tables:
        return 0
    if not {"alembic_version", "message"} <= set(tables):
        raise StoreError(f"{path} is not a Lyra database.")
    revision = str(execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
    if not revision.isdecimal() or int(revision) > latest():
        raise StoreError(f"{path} was written by a newer version of Lyra. Upgrade Lyra to open it.")
    return int(revision)


def create(connection: Connection) -> None:
    """Give an empty database today's tables, unless another process just has."""
    if connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
        return
    SQLModel.metadata.create_all(connection)
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (f"{latest():04}",))
