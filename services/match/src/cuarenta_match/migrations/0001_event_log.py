"""The event log and what is derived from it."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _match_id() -> sa.Column[str]:
    return sa.Column(
        "match_id", sa.Text, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("invite", sa.Text, unique=True),
        sa.Column("rival", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("kept", sa.Boolean, nullable=False),
        sa.Column("has_result", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
        sa.Column("scores", sa.Text),
        sa.Column("winner", sa.Integer),
        sa.Column("abandoned", sa.Integer),
    )
    op.create_table(
        "match_commits",
        _match_id(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("command_id", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
    )
    op.create_table(
        "match_refusals",
        _match_id(),
        sa.Column("command_id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
    )
    op.create_table(
        "match_seats",
        _match_id(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("opponent", sa.Text),
        sa.Column("started_us", sa.BigInteger, nullable=False),
        sa.Column("live", sa.Boolean, nullable=False),
        sa.Column("outcome", sa.Text),
        sa.Column("season_points", sa.Integer),
    )
    op.create_index("match_seats_by_player", "match_seats", ["player", "live", "started_us"])
    op.create_table(
        "match_waits",
        _match_id(),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("awaiting", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        # Room on each page lets a row be rewritten in place, without touching the index.
        op.execute("ALTER TABLE match_waits SET (fillfactor = 50)")
