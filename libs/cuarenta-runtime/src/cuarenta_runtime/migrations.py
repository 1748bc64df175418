"""Bringing a service's tables up to date."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from cuarenta_contracts.base import UnavailableError

from .database import Database, NewerDatabaseError, is_deadlock

_ENVIRONMENT: Final = Path(__file__).with_name("alembic_env")


async def migrate(database: Database, service: str, versions: Path, to: str = "head") -> None:
    """Apply the scripts in `versions`. Replicas may all call this at once.

    Each has its own transaction, so that a long one needn't hold the locks of the one before.
    """
    more = True
    while more:
        try:
            async with database.write(patience=None) as connection:
                await database.lock(connection, f"{service} migrations")
                more = await connection.run_sync(_apply_next, service, versions, to)
        except UnavailableError as error:
            # A replica that still runs may lock the same tables in another order.
            if not is_deadlock(error):
                raise


def migrate_within(connection: Connection, service: str, versions: Path, to: str = "head") -> None:
    """The same in the caller's transaction, so that a rollback undoes it all."""
    while _apply_next(connection, service, versions, to):
        pass


def version_table(service: str) -> str:
    return f"{service}_schema"


@cache
def known_revisions(versions: Path) -> Sequence[str]:
    """Those that this release has, newest first. Alembic imports every script to learn them."""
    scripts = ScriptDirectory(_ENVIRONMENT, version_locations=[versions])
    return [script.revision for script in scripts.walk_revisions()]


def revisions(
    connection: Connection, service: str, versions: Path
) -> tuple[str | None, Sequence[str]]:
    """The database's revision, and those that this release knows, newest first."""
    context = MigrationContext.configure(connection, opts={"version_table": version_table(service)})
    return context.get_current_revision(), known_revisions(versions)


def _apply_next(connection: Connection, service: str, versions: Path, to: str) -> bool:
    revision, known = revisions(connection, service, versions)
    if revision is not None and revision not in known:
        raise NewerDatabaseError(
            f"{service}'s database is at revision {revision}, and this release knows only up to"
            f" {known[0]}. Run the release that migrated it, or restore a backup from before."
        )
    if revision in (to, known[0]):
        return False
    if revision is None:
        make_room_for_tables(connection)
    following = known[-1] if revision is None else known[known.index(revision) - 1]
    command.upgrade(_config(connection, service, versions), following)
    return following not in (to, known[0])


def make_room_for_tables(connection: Connection) -> None:
    """Some managed services keep `public` from a database's owner.

    A schema with the role's own name comes before it in PostgreSQL's default search path.
    """
    if connection.dialect.name != "postgresql":
        return
    if not connection.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')")):
        connection.execute(text("CREATE SCHEMA IF NOT EXISTS AUTHORIZATION CURRENT_USER"))


def _config(connection: Connection, service: str, versions: Path) -> Config:
    config = Config(attributes={"connection": connection, "version_table": version_table(service)})
    for option, value in {
        "script_location": str(_ENVIRONMENT),
        "version_locations": str(versions),
        "path_separator": "newline",
    }.items():
        config.set_main_option(option, value.replace("%", "%%"))
    return config
