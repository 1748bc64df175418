"""Drop the tournaments' tables, once `cuarenta migrate` has moved their rows to match's log."""

import sqlalchemy as sa
from alembic import op

from cuarenta_runtime.database import MigrationNeededError

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    # Season's own process reaches only this database, and must not drop what it can't move.
    if op.get_bind().scalar(sa.text("SELECT count(*) FROM tournament_events")):
        raise MigrationNeededError(
            "season's database has tournaments, which this release keeps in match's. Run"
            " `cuarenta migrate` to move them."
        )
    for table in ("tournament_events", "tournaments", "tournament_players", "tournament_matches"):
        op.drop_table(table)
    op.execute("DELETE FROM projection_checkpoints WHERE projection = 'tournaments'")
