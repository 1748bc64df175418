"""A log for any kind of stream, and the eras by which it knows its own cursors."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# SQLite follows a renamed column into its triggers, and PostgreSQL leaves a function as it is.
_POSTGRESQL_TRIGGER = """
    CREATE OR REPLACE FUNCTION match_fill_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO match_outbox (commits)
        SELECT json_agg(json_build_array(stream_id, seq))::text
        FROM (
            SELECT stream_id, seq, (row_number() OVER (ORDER BY stream_id, seq) - 1) / 100 AS part
            FROM appended
        ) AS parted
        GROUP BY part ORDER BY part;
        RETURN NULL;
    END $$
"""


def upgrade() -> None:
    for table in ("match_commits", "match_feed"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN match_id TO stream_id")
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_POSTGRESQL_TRIGGER)
    op.create_table(
        "match_feed_eras",
        sa.Column("first", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("era", sa.BigInteger, nullable=False),
    )
