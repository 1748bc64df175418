"""Store what the names of 1.0's accounts look like, and keep 1.x from writing."""

import sqlalchemy as sa
from alembic import op

from cuarenta_gateway.accounts.lookalikes import looks_of
from cuarenta_runtime.fence import fence_off_release_1

revision = "0005"
down_revision = "0004"

_UNFILLED = sa.text("SELECT id, username FROM accounts WHERE folded IS NULL LIMIT 500")
_FILL = sa.text(
    "UPDATE accounts SET folded = :folded, skeleton = :skeleton,"
    " lower_skeleton = :lower_skeleton, upper_skeleton = :upper_skeleton WHERE id = :id"
)


def upgrade() -> None:
    # The fence comes first, so that no account can be added after the last one is filled.
    fence_off_release_1(
        "gateway",
        "accounts",
        "sessions",
        "account_receipts",
        "account_deletions",
        "stranger_tickets",
        "stranger_sockets",
    )
    connection = op.get_bind()
    while rows := connection.execute(_UNFILLED).all():
        connection.execute(_FILL, [{"id": id, **looks_of(name)._asdict()} for id, name in rows])
