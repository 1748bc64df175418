"""Seasons, the results taken in, and the standings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("starts_at", sa.Double, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
    )
    op.create_table(
        "season_results",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("season", sa.Text, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("set_aside", sa.Text),
        sa.Column("checked_at", sa.Double, nullable=False),
    )
    op.create_index("season_results_by_player", "season_results", ["player", "season"])
    op.create_table(
        "season_standings",
        sa.Column("season", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("place", sa.BigInteger, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.Column("abandoned", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("player", "season"),
    )
    op.create_index("season_standings_in_order", "season_standings", ["season", "place", "player"])
    op.create_table(
        "season_headcounts",
        sa.Column("season", sa.Text, primary_key=True),
        sa.Column("grain", sa.Integer, primary_key=True),
        sa.Column("place", sa.BigInteger, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
    )
    op.create_table("season_forgotten", sa.Column("player", sa.Text, primary_key=True))
