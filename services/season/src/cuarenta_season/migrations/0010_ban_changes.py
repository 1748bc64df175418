"""A copy of when each ban was last changed."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "season_ban_changes",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("banned", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
