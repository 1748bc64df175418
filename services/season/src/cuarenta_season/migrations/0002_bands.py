"""Headcounts for each band of 32 points, added up from those for each total."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute(
        "INSERT INTO season_headcounts (season, grain, place, players)"
        " SELECT season, 47, (place >> 47) << 47, sum(players) FROM season_headcounts"
        " WHERE grain = 42 GROUP BY 1, 3"
    )
