"""A position for each commit that was stored before there was a feed.

They go by time, except that a match's commits stay in order even where a clock stepped back.
"""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute(
        """
        INSERT INTO match_feed (match_id, seq, position)
        SELECT match_id, seq, row_number() OVER (ORDER BY latest, match_id, seq)
        FROM (
            SELECT match_id, seq, max(at) OVER (PARTITION BY match_id ORDER BY seq) AS latest
            FROM match_commits
        ) AS timed
        """
    )
    op.execute(
        "INSERT INTO match_feed_progress (id, numbered, published, backfilled, relay)"
        " SELECT 1, count(*), 0, count(*), '' FROM match_feed"
    )
