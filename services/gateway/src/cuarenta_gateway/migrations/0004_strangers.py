"""The tickets of those who wait for a stranger, and their sockets."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "stranger_tickets",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("player", "kind", "game")),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False, index=True),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("is_waiting", sa.Boolean, nullable=False, index=True),
        sa.Column("match_id", sa.Text, index=True),
        sa.Column("command_id", sa.Text),
        sa.Column("place", sa.Integer),
    )
    op.create_table(
        "stranger_sockets",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("match_id", "player")),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
