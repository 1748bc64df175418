"""Drop what only 1.x used, and keep 1.x from writing."""

from alembic import op

from cuarenta_runtime.fence import fence_off_release_1

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("DELETE FROM match_waits WHERE awaiting = 'season'")
    op.drop_table("match_last_sweep")
    op.drop_column("matches", "has_result")
    op.drop_column("match_feed_progress", "backfilled")
    # The `cuarenta up` of 1.1 reads this table before it starts any service, and stops if it can't.
    # The new name therefore keeps that release out of a migrated folder, on SQLite too.
    op.rename_table("match_feed_progress", "match_feed_head")
    fence_off_release_1(
        "match",
        "match_commits",
        "match_refusals",
        "match_deleted_rematches",
        "matches",
        "match_seats",
        "match_waits",
        "match_heartbeats",
        "match_outbox",
        "match_feed",
        "match_feed_head",
    )
