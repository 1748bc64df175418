"""Keep the ids of deleted accounts, and when each ban was last changed."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table("deleted_accounts", sa.Column("player", sa.Text, primary_key=True))
    op.execute("INSERT INTO deleted_accounts SELECT player FROM account_deletions")
    op.add_column("accounts", sa.Column("ban_changed_at", sa.Double))
    op.execute("UPDATE accounts SET ban_changed_at = banned_at WHERE banned_at IS NOT NULL")
    op.create_index("accounts_by_ban_changed_at", "accounts", ["ban_changed_at"])
