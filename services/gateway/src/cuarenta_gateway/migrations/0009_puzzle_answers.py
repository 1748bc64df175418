"""Each account's first answer to each daily puzzle."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "puzzle_answers",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("player", "puzzle")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("card", "take")),
        sa.Column("correct", sa.Boolean, nullable=False),
        sa.Column("answered_at", sa.Double, nullable=False),
    )
