"""A table for what a match's last public event reveals. `cuarenta migrate` fills it."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "match_endings",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("revealed", sa.Text, nullable=False),
    )
