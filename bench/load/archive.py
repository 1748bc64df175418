"""A backup, in the previous release's format, of a platform where many matches were played."""

import asyncio
import secrets
import shutil
import sqlite3
from collections.abc import Mapping
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Final

from cuarenta_client import Client

from ..deployment import launched, run_command
from .players import Tally, playing, rival_flat_out

# More than any cache of replays holds, so that a copy costs a reader as much as its original.
PLAYED: Final = 500
_PLAYERS: Final = 100
_KEYS: Final = {"matches": "id", "match_commits": "match_id", "match_seats": "match_id"}


async def play_matches(data: Path, released: Mapping[str, str]) -> None:
    """Many at a time, so that their events are mixed in the feed as a busy site's are."""
    tally, settings = Tally(), {**released, "CUARENTA_RATE_LIMITS": "off"}
    async with launched(data, settings, embedded=True) as deployment, AsyncExitStack() as opened:
        clients = [Client(deployment.layout.urls[0]) for _ in range(_PLAYERS)]
        for number, client in enumerate(clients):
            await opened.enter_async_context(client)
            await client.sign_up(f"player{number}", secrets.token_hex(8))
        rival = (await clients[0].rivals())[0]["id"]
        async with playing(rival_flat_out(client, rival, tally, 0) for client in clients):
            while tally.matches < PLAYED:
                await asyncio.sleep(0.2)
        await asyncio.sleep(2)  # For the last commits to get their positions.


async def backup_of(played: Path, matches: int, released: Mapping[str, str]) -> Path:
    """It has so many copies of the finished matches in `played`, and nothing left to publish."""
    data = Path(shutil.copytree(played, played.with_name(f"{matches}-matches")))
    with closing(sqlite3.connect(data / "match.db")) as log, log:
        head = _multiply(log, matches)
    with closing(sqlite3.connect(data / "season.db")) as season, season:
        season.execute("UPDATE projection_checkpoints SET cursor = ?", [str(head)])
    await run_command(released, "backup", file := data.with_suffix(".backup"), "--data", data)
    shutil.rmtree(data)
    return file


def _multiply(log: sqlite3.Connection, matches: int) -> int:
    """Returns the feed's last position."""
    log.execute("CREATE TEMPORARY TABLE copies (original, copy, round)")
    finished = [id for (id,) in log.execute("SELECT id FROM matches WHERE status = 'finished'")]
    rounds = (divmod(number, len(finished)) for number in range(matches))
    log.executemany(
        "INSERT INTO copies VALUES (?, lower(hex(randomblob(16))), ?)",
        [(finished[index], round) for round, index in rounds],
    )
    log.execute(
        "CREATE TEMPORARY TABLE feed AS SELECT copy, original, round, seq,"
        " row_number() OVER (ORDER BY round, position) AS position"
        " FROM match_feed JOIN copies ON original = match_id"
    )
    for table, key in _KEYS.items():
        rest = [name for _, name, *_ in log.execute(f"PRAGMA table_info({table})") if name != key]
        source = f"copies JOIN {table} ON original = {key}"
        if table == "match_commits":  # In the order in which they would have been stored.
            source = f"feed JOIN {table} USING (seq) WHERE original = {key} ORDER BY position"
        columns = ", ".join(rest)
        # Each round of copies has a day of its own, so that no player is past the daily limit.
        values = ", ".join("at + (round - 400) * 86400" if name == "at" else name for name in rest)
        log.execute(f"INSERT INTO {table} ({key}, {columns}) SELECT copy, {values} FROM {source}")
        log.execute(f"DELETE FROM {table} WHERE {key} NOT IN (SELECT copy FROM copies)")
    for table in ("match_feed", "match_outbox", "match_waits", "match_refusals"):
        log.execute(f"DELETE FROM {table}")
    head = log.execute("INSERT INTO match_feed SELECT copy, seq, position FROM feed").rowcount
    log.execute("UPDATE match_feed_progress SET numbered = ?1, published = ?1", [head])
    return head
