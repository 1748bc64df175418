"""The doctor's look at one service's database."""

import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from sqlalchemy import func, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.database import Database
from cuarenta_runtime.logs import describe
from cuarenta_runtime.migrations import revisions
from cuarenta_runtime.postgres import SHARED_SESSION

from ...console import CommandError
from ...folder import database_setting
from ..target import Target
from .findings import Finding, fault, fine, warning

LARGEST_SKEW_SECONDS = 2
_ROUNDS_OF_ASKING = 20

# By a word of the cause.
_REMEDIES = {
    "password": "Check the role and the password in {setting}.",
    "does not exist": "Create the database and its role, or mend the name in {setting}.",
    "permission denied": "Each service has a role and a database of its own: check {setting}.",
    "certificate": "Check the host's name and sslrootcert in {setting}.",
    "pg_hba": "The server admits no such connection: check sslmode in {setting}, and pg_hba.conf.",
    "ssl": "The server and {setting} disagree about TLS: check sslmode.",
    "too many": "Raise max_connections, or lower CUARENTA_DATABASE_CONNECTIONS.",
    "": "Start PostgreSQL, or mend the host and the port in {setting}.",
}
_RESTORE = "Restore it from a backup."
_SESSION_MODE = (
    "Change it in PgBouncer, or use the server's own port: the time-outs need a session."
)


async def check_database(target: Target, service: str, versions: Path) -> AsyncIterator[Finding]:
    subject = f"{service}'s database"
    try:
        async with target.database(service, as_found=True) as database:
            if not database.is_sqlite and await _shares_sessions(database):
                yield fault(subject, SHARED_SESSION, _SESSION_MODE)
                return
            async with database.snapshot() as connection:
                stored, known = await connection.run_sync(revisions, service, versions)
                yield _schema(subject, service, stored, known)
                if not database.is_sqlite:
                    async for finding in _server(subject, connection):
                        yield finding
    except CommandError as error:
        yield fault(subject, str(error), "")
    except (UnavailableError, DBAPIError) as error:
        cause = describe(getattr(error.__cause__, "orig", None) or error.__cause__ or error)
        remedy = next(remedy for word, remedy in _REMEDIES.items() if word in cause.lower())
        remedy = _RESTORE if target.embedded else remedy.format(setting=database_setting(service))
        yield fault(subject, cause, remedy)


async def _shares_sessions(database: Database) -> bool:
    """Without such a pooler, each of two open connections keeps a server process to itself.

    A pooler with two idle processes may give each its own by chance, so they ask several times.
    """
    try:
        async with database.read() as one, database.read() as other:
            process = select(func.pg_backend_pid())
            seen = [await each.scalar(process) for each in (one, other) * _ROUNDS_OF_ASKING]
            return seen[0] == seen[1] or seen != seen[:2] * _ROUNDS_OF_ASKING
    except UnavailableError as error:
        if SHARED_SESSION in str(error):
            return True
        raise


def _schema(subject: str, service: str, stored: str | None, known: Sequence[str]) -> Finding:
    if stored == known[0]:
        return fine(subject, f"reachable, at revision {stored}")
    if stored is None or stored in known:
        found = f"it is at revision {stored}" if stored else f"it has none of {service}'s tables"
        remedy = "If it is the right database, stop the services and run `cuarenta migrate`."
        return fault(subject, f"{found}, and this release needs revision {known[0]}", remedy)
    remedy = "Run the release that migrated it, in the tools' image too."
    return fault(subject, f"its revision, {stored}, is newer than this release", remedy)


async def _server(subject: str, connection: AsyncConnection) -> AsyncIterator[Finding]:
    for name in ("fsync", "synchronous_commit"):
        if await connection.scalar(select(func.current_setting(name))) == "off":
            yield fault(subject, f"{name} is off, so a crash loses plays", f"Turn {name} on.")
    if await connection.scalar(select(func.pg_is_in_recovery())):
        yield fault(subject, "it is a standby, which takes no writes", "Name the primary instead.")
    asked = time.time()
    theirs = float(await connection.scalar(text("SELECT extract(epoch FROM clock_timestamp())")))
    if (skew := max(asked - theirs, theirs - time.time())) > LARGEST_SKEW_SECONDS:
        remedy = "Run NTP on every node: a play's deadline is set on one and read on another."
        yield warning(subject, f"its clock and this one are {skew:.0f} s apart", remedy)
