"""When a replica last swept and what it counted, so that the others needn't."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "match_last_sweep",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("live", sa.Integer, nullable=False),
        sa.Column("invites", sa.Integer, nullable=False),
    )
