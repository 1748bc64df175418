"""The ratings, with each one's history and who has met whom."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "ratings",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("seats", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("mu", "sigma")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("rating", "played")),
    )
    op.create_index("ratings_in_order", "ratings", ["seats", sa.text("rating DESC"), "player"])
    op.create_table(
        "rating_history",
        sa.Column("player", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("seats", "number")),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
    )
    op.create_table(
        "rating_meetings",
        sa.Column("opponents", sa.Text, primary_key=True),
        sa.Column("seats", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, primary_key=True),
        sa.Column("match_id", sa.Text, primary_key=True),
    )
