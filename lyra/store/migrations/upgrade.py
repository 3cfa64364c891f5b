"""Running the migrations that a database lacks."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Engine

from lyra.store import schema
from lyra.store.faults import StoreError


def configuration(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(schema.MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(engine: Engine) -> None:
    """All in one transaction, so that an interrupted upgrade leaves the old schema whole."""
    with engine.connect() as connection:
        connection.detach()  # it must not go back to the pool with foreign keys off
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")  # SQLite alters a table by copying it
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(configuration(connection), "head")
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise StoreError(f"The upgrade was not applied: a row of {broken[0]} points to no {broken[2]}.")
        connection.commit()
