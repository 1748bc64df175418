"""The feed's tables, and a log that doesn't depend on the directory of matches.

A trigger fills the outbox, so that no append can leave its commits out of the feed.
A row of it names 100 commits at most, so that a backlog of any size is numbered in short steps.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_POSTGRESQL_TRIGGER = (
    """
    CREATE FUNCTION match_fill_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO match_outbox (commits)
        SELECT json_agg(json_build_array(match_id, seq))::text
        FROM (
            SELECT match_id, seq, (row_number() OVER (ORDER BY match_id, seq) - 1) / 100 AS part
            FROM appended
        ) AS parted
        GROUP BY part ORDER BY part;
        RETURN NULL;
    END $$
    """,
    """
    CREATE TRIGGER fill_outbox AFTER INSERT ON match_commits REFERENCING NEW TABLE AS appended
    FOR EACH STATEMENT EXECUTE FUNCTION match_fill_outbox()
    """,
)
_SQLITE_TRIGGER = (
    """
    CREATE TRIGGER fill_outbox AFTER INSERT ON match_commits BEGIN
        INSERT INTO match_outbox (commits) VALUES (json_array(json_array(NEW.match_id, NEW.seq)));
    END
    """,
)


def upgrade() -> None:
    on_postgresql = op.get_bind().dialect.name == "postgresql"
    # SQLite's foreign keys have no names, so they are given the ones that PostgreSQL chose.
    names = {"fk": "%(table_name)s_%(column_0_name)s_fkey"}
    for table in ("match_commits", "match_refusals", "match_seats", "match_waits"):
        with op.batch_alter_table(table, naming_convention=names) as changes:
            changes.drop_constraint(f"{table}_match_id_fkey", type_="foreignkey")
    op.create_table(
        "match_outbox",
        sa.Column("id", sa.BigInteger if on_postgresql else sa.Integer, primary_key=True),
        sa.Column("commits", sa.Text, nullable=False),
    )
    op.create_table(
        "match_feed",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False, unique=True),
    )
    op.create_table(
        "match_feed_progress",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("numbered", sa.BigInteger, nullable=False),
        sa.Column("published", sa.BigInteger, nullable=False),
        sa.Column("backfilled", sa.BigInteger, nullable=False),
        sa.Column("relay", sa.Text, nullable=False),
    )
    op.create_table("match_deleted_rematches", sa.Column("match_id", sa.Text, primary_key=True))
    for statement in _POSTGRESQL_TRIGGER if on_postgresql else _SQLITE_TRIGGER:
        op.execute(statement)
