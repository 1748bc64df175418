"""Tokens expire."""

import pytest

from cuarenta_contracts.base import RefusedError
from cuarenta_gateway.accounts.sessions import Sessions
from cuarenta_gateway.service import BLUEPRINT
from cuarenta_gateway.settings import GatewaySettings
from cuarenta_runtime.database import Database
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.settings import sqlite_url


async def test_a_token_is_not_stored_and_ends_when_it_said(tmp_path):
    database, now = Database(sqlite_url(tmp_path / "gateway.db")), 0
    await migrate(database, "gateway", BLUEPRINT.migrations)
    sessions = Sessions(database, GatewaySettings(secret="-" * 32), lambda: now)
    token, expires_at = await sessions.admit_guest()

    now = expires_at - 1
    await sessions.purge()
    session = await sessions.authenticate(f" {token}\n")
    assert await sessions.ended_among([session.id]) == set()
    now = expires_at
    assert await sessions.ended_among([session.id]) == {session.id}
    with pytest.raises(RefusedError):
        await sessions.authenticate(token)

    await database.close()
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert session.id.encode() in stored and token.encode() not in stored
