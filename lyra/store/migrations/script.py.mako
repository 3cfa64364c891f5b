"""${message}"""

import sqlalchemy as sa
import sqlmodel
from alembic import op

import lyra.store.tables.base

revision = "${up_revision}"
down_revision = "${down_revision}"


def upgrade() -> None:
    ${upgrades if upgrades else "pass"}
