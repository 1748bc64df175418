"""The lobby's live tables. Season fills them from the log at its next start."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "season_live_matches",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
    )
