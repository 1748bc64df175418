"""Each result's rival, and each row's strongest rival beaten.

The results that are already counted don't say whom they were against. Season asks match for that
when it starts: see `standings/old_results.py`.
"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("season_results", sa.Column("rival", sa.Text))
    op.add_column("season_standings", sa.Column("strongest_beaten", sa.Text))
    unnamed = sa.text("rival IS NULL")
    op.create_index(
        "season_results_without_rival",
        "season_results",
        ["match_id"],
        postgresql_where=unnamed,
        sqlite_where=unnamed,
    )
