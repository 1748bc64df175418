"""Making PostgreSQL refuse the writes of a 1.x replica that an upgrade left running.

From 2.0 on, a service refuses to start on a database that is newer than it knows. 1.x only warns,
so the database itself has to refuse. Every release sets `plan_cache_mode` on its connections, and
only 2.0 and later also set `cuarenta.release`. That tells 1.x apart from this release, and from an
operator's psql or pg_restore, which set neither.

SQLite needs no fence: only the `cuarenta up` that holds a data folder serves from it.
"""

from typing import Final

from alembic import op

_IS_RELEASE_1: Final = (
    "current_setting('plan_cache_mode') = 'force_generic_plan'"
    " AND coalesce(current_setting('cuarenta.release', true), '') = ''"
)
# 1.x takes this error code for an outage, so it answers 503 and discards no message.
_FUNCTION: Final = """
    CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE 'this database was migrated to Cuarenta 2, and takes no writes from 1.x: stop it'
        USING ERRCODE = 'operator_intervention';
    END $$
"""


def fence_off_release_1(service: str, *tables: str) -> None:
    """For a migration. It waits for the writes under way, so none commits after it."""
    if op.get_bind().dialect.name != "postgresql":
        return
    name = f"{service}_refuse_release_1"
    op.execute(_FUNCTION.format(name=name))
    for table in tables:
        op.execute(
            f"CREATE TRIGGER {name} BEFORE INSERT OR UPDATE OR DELETE ON {table}"
            f" FOR EACH STATEMENT WHEN ({_IS_RELEASE_1}) EXECUTE FUNCTION {name}()"
        )
