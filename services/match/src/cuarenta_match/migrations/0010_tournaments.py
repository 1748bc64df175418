"""The tournaments' names and directory. Their events are in the log."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "match_tournament_names",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "match_tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False, index=True),
        sa.Column("organiser", sa.Text, nullable=False, index=True),
        sa.Column("seq", sa.Integer, nullable=False),
    )
    op.create_table(
        "match_tournament_players",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("tournament", sa.Text, primary_key=True, index=True),
        sa.Column("is_needed", sa.Boolean, nullable=False),
    )
    op.create_index(
        "match_tournament_entrants", "match_tournament_players", ["is_needed", "player"]
    )
