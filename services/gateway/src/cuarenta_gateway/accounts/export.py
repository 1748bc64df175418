"""All that is kept about an account, as one JSON document. Its owner and the operator get the same.

It has no hash of a password, a token or a code, since the file may be passed around.
"""

import time
from collections.abc import AsyncIterator
from typing import Final

from msgspec import to_builtins
from sqlalchemy import select

from cuarenta_contracts import personal as p
from cuarenta_contracts.base import Json, RefusedError
from cuarenta_contracts.queries import MatchesQuestion, PlayerQuestion
from cuarenta_contracts.wire import encode
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import Peers

from ..challenges.tables import challenges
from ..puzzles.streaks import answers_of
from .names import Names
from .tables import accounts, sessions

_MATCHES_AT_ONCE: Final = 20


class Exports:
    def __init__(self, database: Database, peers: Peers) -> None:
        self._database, self._peers, self._names = database, peers, Names(database)

    async def document(self, player: str) -> AsyncIterator[bytes]:
        """Its pieces. A bot may have many thousands of matches, so those come a page at a time.

        Every service is asked before this returns, so an outage is an error and not half a file.
        """
        head = {"exported_at": time.time(), **await self._account(player)}
        head["challenges"] = await self._challenges(player)
        head["puzzle_answers"] = await answers_of(self._database, player)
        for query in (p.PERSONAL_TOURNAMENTS, p.PERSONAL_RESULTS):
            head |= (await self._peers.ask(query, PlayerQuestion(player))).by_name

        async def pieces() -> AsyncIterator[bytes]:
            yield encode(head).removesuffix(b"}") + b',"matches":['
            separator = b""
            async for match in self._matches(player):
                yield separator + encode(match)
                separator = b","
            yield b"]}"

        return pieces()

    async def _account(self, player: str) -> Json:
        dates = ("created_at", "bot_since", "challenges_off_since", "banned_at")
        shown = ("id", "username", *dates, "ban_reason")
        own = select(*accounts.c[shown], accounts.c.recovery_hash).where(accounts.c.id == player)
        ends = select(sessions.c.expires_at).where(sessions.c.player == player)
        async with self._database.read() as connection:
            row = (await connection.execute(own)).mappings().first()
            tokens = [{"expires_at": at} for at in await connection.scalars(ends)]
        if row is None:
            raise RefusedError("not_found", "There is no such account.")
        account = {name: row[name] for name in shown}
        account["has_recovery_code"] = row["recovery_hash"] is not None
        return {"account": account, "tokens": tokens}

    async def _challenges(self, player: str) -> list[Json]:
        """Those that it sent or was sent, as long as they count towards a limit."""
        row = challenges.c
        own = select(row.host, row.invitee, row.sent_at, row.declined_at).where(
            (row.host == player) | (row.invitee == player)
        )
        async with self._database.read() as connection:
            rows = (await connection.execute(own.order_by(row.sent_at))).all()
        names = await self._names.of(id for each in rows for id in (each.host, each.invitee))
        return [
            {
                "host": names.get(each.host),
                "invitee": names.get(each.invitee),
                "sent_at": each.sent_at,
                "declined_at": each.declined_at,
            }
            for each in rows
        ]

    async def _matches(self, player: str) -> AsyncIterator[Json]:
        question = MatchesQuestion(player=player, limit=_MATCHES_AT_ONCE)
        while True:
            page = await self._peers.ask(p.PERSONAL_MATCHES, question)
            for summary in await self._names.put_into(page.matches):
                yield to_builtins(summary) | {"record": page.records.get(summary.id)}
            if page.next is None:
                return
            question.cursor = page.next
