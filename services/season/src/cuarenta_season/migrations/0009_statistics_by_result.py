"""Count the statistics again, by each match's result. Without a checkpoint, they read the history.

1.x counted a forfeit as neither a win nor a loss, and a match left before the cut not at all.
"""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("DELETE FROM player_tallies")
    op.execute("DELETE FROM player_awards")
    op.execute("DELETE FROM projection_checkpoints WHERE projection = 'statistics'")
