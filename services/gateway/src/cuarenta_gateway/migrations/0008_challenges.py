"""Who has lately challenged whom, and whether an account takes challenges."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("challenges_off_since", sa.Double))
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("host", sa.Text, index=True),
        sa.Column("by_guest", sa.Boolean, nullable=False),
        sa.Column("invitee", sa.Text, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("declined_at", sa.Double),
    )
