"""The tournaments' own log, its directory, and what the feed says of their matches."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "tournament_events",
        sa.Column("tournament", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("command_id", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("organiser", sa.Text, nullable=False, index=True),
        sa.Column("seq", sa.Integer, nullable=False),
    )
    op.create_table(
        "tournament_players",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("tournament", sa.Text, primary_key=True),
        sa.Column("is_needed", sa.Boolean, nullable=False, index=True),
    )
    op.create_table(
        "tournament_matches",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("winner", sa.Integer),
        sa.Column("decided_by", sa.Text),
    )
