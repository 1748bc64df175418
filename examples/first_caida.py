"""Does the side that scores the first caída go on to win? Ask the whole history, in DuckDB.

    FEED_TOKEN=$(cuarenta feed --token) python examples/first_caida.py MATCH_URL history.duckdb

It needs `pip install duckdb`. Run it again, and it loads only what is new.
"""

import asyncio
import json
import os
import sys

import duckdb

from cuarenta_client import Feed, Json, ResyncError

BATCH = 5000
TABLES = """
    CREATE TABLE IF NOT EXISTS events (subject TEXT, type TEXT, time TIMESTAMP, data JSON);
    CREATE TABLE IF NOT EXISTS checkpoint AS SELECT '' AS cursor;
"""
INSERT = """
    INSERT INTO events SELECT unnest(event) FROM unnest(from_json(?,
        '[{"subject": "TEXT", "type": "TEXT", "time": "TIMESTAMP", "data": "JSON"}]')) AS _(event)
"""
QUESTION = """
    WITH first_caidas AS (
        SELECT subject, arg_min(data.seat::INT % 2, data.seq::INT) AS side FROM events
        WHERE type = 'cuarenta.award' AND (data->>'kind') IN ('caida', 'caida_de_ronda')
        GROUP BY subject
    )
    SELECT count(*) FILTER (side = data.winner::INT), count(*)
    FROM events JOIN first_caidas USING (subject) WHERE type = 'cuarenta.match_finished'
"""


def store(database: duckdb.DuckDBPyConnection, events: list[Json], cursor: str) -> None:
    """The events and the cursor share a transaction, so none is ever loaded twice or missed."""
    database.begin()
    database.execute(INSERT, [json.dumps(events)])
    database.execute("UPDATE checkpoint SET cursor = ?", [cursor])
    database.commit()


async def load(database: duckdb.DuckDBPyConnection, url: str, token: str) -> None:
    [(cursor,)] = database.execute("SELECT cursor FROM checkpoint").fetchall()
    async with Feed(url, token=token, after=cursor, follow=False) as feed:
        events = []
        async for event in feed:
            events.append(event)
            if len(events) == BATCH:
                store(database, events, feed.cursor)
                events = []
        store(database, events, feed.cursor)


async def main(url: str, file: str) -> None:
    token = os.environ["FEED_TOKEN"]
    with duckdb.connect(file) as database:
        database.execute(TABLES)
        try:
            await load(database, url, token)
        except ResyncError:
            print("A restore has undone some of what was loaded. Starting again.", file=sys.stderr)
            database.execute(f"BEGIN; DROP TABLE events; DROP TABLE checkpoint; {TABLES} COMMIT")
            await load(database, url, token)
        [(won, matches)] = database.execute(QUESTION).fetchall()
    print(f"The side with the first caída won {won} of {matches} matches.")


asyncio.run(main(*sys.argv[1:]))
