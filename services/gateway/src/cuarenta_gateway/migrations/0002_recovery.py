"""Recovery codes, bans, what names look like, and receipts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("recovery_hash", sa.Text))
    op.add_column("accounts", sa.Column("banned_at", sa.Double))
    op.create_index("accounts_by_banned_at", "accounts", ["banned_at"])
    for name in ("folded", "skeleton", "lower_skeleton", "upper_skeleton"):
        op.add_column("accounts", sa.Column(name, sa.Text))
        op.create_index(f"accounts_by_{name}", "accounts", [name])
    op.create_table(
        "account_receipts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, nullable=False, index=True),
        sa.Column("body_hash", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
    )
