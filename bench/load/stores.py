"""Filling the databases directly with what would take hours through the API."""

import asyncio
import random
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final

import asyncpg

from cuarenta.folder import database_setting
from cuarenta_contracts.ladder import LADDER
from cuarenta_eventsourcing.tables import commits, positions
from cuarenta_gateway.accounts.sessions import session_id
from cuarenta_match.projections.tables import KEYS, endings, matches, seats
from cuarenta_rules import TEMPORADA, Standing
from cuarenta_runtime.cursors import write_cursor
from cuarenta_season.standings.places import GRAINS, coarse, place_of

from ..deployment import Deployment

_CATCH_UP_SECONDS: Final = 1800


@asynccontextmanager
async def connected(deployment: Deployment, service: str) -> AsyncIterator[Any]:
    connection = await asyncpg.connect(deployment.layout.settings[database_setting(service)])
    try:
        yield connection
    finally:
        await connection.close()


async def add_accounts(deployment: Deployment, count: int) -> list[str]:
    """Their ids. They have no password that works: hashing them would take too long."""
    ids = [secrets.token_hex(16) for _ in range(count)]
    async with connected(deployment, "gateway") as database:
        rows = ((id, id[:20], id[:20], "", 0.0) for id in ids)
        columns = ("id", "username", "username_key", "password_hash", "created_at")
        await database.copy_records_to_table("accounts", records=rows, columns=columns)
        await database.execute("VACUUM ANALYZE accounts")
    return ids


async def sign_in(deployment: Deployment, players: Sequence[str]) -> list[str]:
    tokens, expiry = [secrets.token_urlsafe(32) for _ in players], time.time() + 86_400
    async with connected(deployment, "gateway") as database:
        pairs = zip(tokens, players, strict=True)
        rows = ((session_id(token), player, False, expiry) for token, player in pairs)
        await database.copy_records_to_table("sessions", records=rows)
        await database.execute("ANALYZE sessions")
    return tokens


async def add_standings(deployment: Deployment, season: str, players: Sequence[str]) -> list[str]:
    """Most play a few matches and some play hundreds. Returns cursors from all over the table."""
    dice, rows = random.Random(40), []
    heads: Counter[tuple[int, int]] = Counter()
    for player in players:
        played = 1 + int(dice.lognormvariate(2, 1.3)) % 3000
        abandoned = int(played * dice.random() * 0.2)
        wins = round((played - abandoned) * dice.betavariate(4, 4))
        losses = played - abandoned - wins
        points = wins * TEMPORADA.season_win + losses * TEMPORADA.season_loss
        place = place_of(Standing(points, wins, losses, abandoned))
        beaten = dice.choice(list(LADDER)) if wins else None
        rows.append((season, player, place, points, wins, losses, abandoned, beaten))
        heads.update((grain, coarse(place, grain)) for grain in GRAINS)
    async with connected(deployment, "season") as database:
        await database.execute("TRUNCATE season_standings, season_headcounts")
        await database.copy_records_to_table("season_standings", records=rows)
        counts = ((season, grain, place, count) for (grain, place), count in heads.items())
        await database.copy_records_to_table("season_headcounts", records=counts)
        await database.execute("VACUUM ANALYZE")
    return [write_cursor(row[2], row[1]) for row in dice.sample(rows, min(len(rows), 500))]


async def keep_results(deployment: Deployment, count: int) -> int:
    """Leave just so many matches in the log, all copies of finished ones. Returns its rows."""
    async with connected(deployment, "match") as database:
        await database.execute(
            "DELETE FROM matches WHERE status <> 'finished' OR id NOT IN"
            " (SELECT match_id FROM match_seats WHERE season_points IS NOT NULL)"
        )
        for column in (commits.c.stream_id, positions.c.stream_id, *KEYS[1:]):
            await database.execute(
                f"DELETE FROM {column.table.name} WHERE {column.name} NOT IN"
                " (SELECT id FROM matches)"
            )
        have = await database.fetchval("SELECT count(*) FROM matches")
        if not have or have > count:
            raise RuntimeError(f"expected 1 to {count} finished matches to copy, found {have}")
        await database.execute(
            "CREATE TEMPORARY TABLE copies AS SELECT id AS original, md5(random()::text) AS copy"
            f" FROM matches, generate_series(1, {count // have}) LIMIT {count - have}"
        )
        for table in (matches, commits, seats, endings):
            key, *rest = table.c.keys()
            await database.execute(
                f"INSERT INTO {table.name} ({key}, {', '.join(rest)})"
                f" SELECT copy, {', '.join(rest)} FROM {table.name} JOIN copies ON original = {key}"
            )
        await database.execute("VACUUM ANALYZE")
        return int(await database.fetchval("SELECT count(*) FROM match_commits"))


async def until_projected(deployment: Deployment) -> None:
    """Wait for the relay and every projection to reach the log's end."""
    projected = "SELECT bool_and(split_part(cursor, '.', 1) = $1) FROM projection_checkpoints"
    async with (
        asyncio.timeout(_CATCH_UP_SECONDS),
        connected(deployment, "match") as match,
        connected(deployment, "season") as season,
    ):
        # The release that `release` compares with has another name for this table.
        head = await match.fetchval(
            "SELECT coalesce(to_regclass('match_feed_head')::text, 'match_feed_progress')"
        )
        published = (
            f"SELECT published::text FROM {head}"
            " WHERE published = numbered AND NOT EXISTS (SELECT FROM match_outbox)"
        )
        while not await season.fetchval(projected, await match.fetchval(published)):
            await asyncio.sleep(0.5)


async def bytes_a_play(deployment: Deployment) -> float:
    """The match database's size, indexes included, for each row of its log."""
    async with connected(deployment, "match") as database:
        size = await database.fetchval("SELECT pg_database_size(current_database())")
        return float(size / await database.fetchval("SELECT count(*) FROM match_commits"))
