"""Which accounts exist, and their names. Other services know only opaque ids."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy import bindparam, select, union

from cuarenta_contracts.queries import LeaverSummary, MatchSummary, Nothing, Players, SeatSummary
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared

from .tables import accounts, deleted
from .usernames import folded, stored_keys


class Account(NamedTuple):
    id: str
    username: str
    banned: bool
    has_recovery_code: bool
    bot: bool
    takes_challenges: bool


class Names:
    def __init__(self, database: Database) -> None:
        row = accounts.c
        self._banned = Prepared(database, select(row.id).where(row.banned_at.is_not(None)))
        whole = select(
            row.id,
            row.username,
            row.banned_at.is_not(None),
            row.recovery_hash.is_not(None),
            row.bot_since.is_not(None),
            row.challenges_off_since.is_(None),
        )
        self._many = Prepared(database, whole.where(database.among(row.id, "ids")))
        banned = select(row.id).where(row.banned_at.is_not(None), database.among(row.id, "ids"))
        gone = select(deleted).where(database.among(deleted.c.player, "same_ids"))
        self._removed = Prepared(database, select(union(banned, gone).subquery()))
        self._one, self._by_key, self._by_folded = (
            Prepared(database, whole.where(column == bindparam("key")))
            for column in (row.id, row.username_key, row.folded)
        )

    async def of(
        self, players: Iterable[str | None], banned_too: bool = False
    ) -> dict[str | None, str]:
        """Guests, rivals and deleted accounts have none, and a banned account's isn't shown."""
        found = await self.accounts(players)
        return {each.id: each.username for each in found if banned_too or not each.banned}

    async def put_into(self, matches: Sequence[MatchSummary]) -> list[MatchSummary]:
        """Match gives an id wherever a name belongs."""
        seats = [seat for match in matches for seat in match.players or ()]
        people: list[SeatSummary | LeaverSummary] = [*seats]
        people += [seat.took_over_from for seat in seats if seat.took_over_from is not UNSET]
        names = await self.of([*(m.opponent for m in matches), *(who.username for who in people)])
        for who in people:
            who.username = names.get(who.username)
        return [replace(match, opponent=names.get(match.opponent)) for match in matches]

    async def accounts(self, players: Iterable[str | None]) -> list[Account]:
        ids = [player for player in players if player]
        return [Account(*row) for row in await self._many.rows(ids=ids)] if ids else []

    async def account(self, player: str) -> Account | None:
        return next((Account(*row) for row in await self._one.rows(key=player)), None)

    async def find(self, username: str) -> Account | None:
        """However it is typed. Older accounts may share a folded name, so the exact one wins."""
        if not (keys := stored_keys(username)):
            return None
        for key in dict.fromkeys(keys):
            if rows := await self._by_key.rows(key=key):
                return Account(*rows[0])
        rows = await self._by_folded.rows(key=folded(username))
        return Account(*rows[0]) if len(rows) == 1 else None

    async def banned(self, _: Nothing) -> Players:
        return Players(players=[row[0] for row in await self._banned.rows()])

    async def removed_among(self, players: Sequence[str]) -> list[str]:
        """The deleted and the banned, but not one that this database has merely lost."""
        rows = await self._removed.rows(ids=players, same_ids=players) if players else []
        return [row[0] for row in rows]

    async def existing(self, asked: Players) -> Players:
        """An id is never used again, so an account's that has no name was deleted."""
        named = await self.of(asked.players, banned_too=True)
        return Players(players=[player for player in asked.players if player in named])
