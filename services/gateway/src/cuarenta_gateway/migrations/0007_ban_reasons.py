"""Keep the reason for a ban, to show it to the account's owner."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("ban_reason", sa.Text))
