"""Alembic's entry point. The caller supplies the connection, and commits."""

from alembic import context
from sqlmodel import SQLModel

context.configure(
    context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    render_as_batch=True,
    # The text index and its shadow tables are declared in SQL, which Alembic cannot compare.
    include_name=lambda name, kind, _: kind != "table" or name in SQLModel.metadata.tables,
)
context.run_migrations()
