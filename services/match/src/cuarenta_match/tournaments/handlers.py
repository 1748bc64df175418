"""Answering the gateway's commands and questions about tournaments."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Any, Final

from sqlalchemy import bindparam, func, select

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.lobby import LISTED_TOURNAMENTS
from cuarenta_contracts.queries import Nothing, PlayerQuestion, Players
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.queries import QueryHandler
from cuarenta_runtime.service import Clock

from .domain.decisions import NOT_FOUND, decide, expel
from .listing import listed_tournaments
from .store import TournamentStore
from .streams import UnreadableError
from .tables import IS_UNFINISHED, named_tournaments, names, players, tournaments
from .views import view_of

MOST_UNFINISHED: Final = 10
_LISTED: Final = 50
_ENTRANTS_AT_ONCE: Final = 2000

_row: Final = tournaments.c
_LISTING: Final = (
    select(_row.seq, names.c.name, _row.created_at)
    .select_from(named_tournaments)
    .where(_row.id == bindparam("id"))
)
_ENTRANTS: Final = (
    select(players.c.player)
    .distinct()
    .where(players.c.is_needed, players.c.player > bindparam("after"))
    .order_by(players.c.player)
    .limit(_ENTRANTS_AT_ONCE)
)


class TournamentHandlers:
    def __init__(self, database: Database, store: TournamentStore, clock: Clock) -> None:
        self._database, self._store, self._clock = database, store, clock
        self._listing = Prepared(database, _LISTING, is_small=True)
        self._entrants = Prepared(database, _ENTRANTS)

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [
            QueryHandler(t.COMMAND_TOURNAMENT, self.command),
            QueryHandler(t.TOURNAMENT, self.news),
            QueryHandler(t.OWN_TOURNAMENTS, self.own),
            QueryHandler(
                LISTED_TOURNAMENTS, partial(listed_tournaments, self._database, self._store)
            ),
            QueryHandler(t.ENTRANTS, self.entrants),
            QueryHandler(t.EXPEL, self.expel),
        ]

    async def command(self, command: t.TournamentCommand) -> t.Tournament:
        id, action, name = command.tournament, command.action, None
        if isinstance(action, t.Create):
            await self._admit(command)
            name = action.name
        await self._store.change(
            id,
            command.id,
            partial(decide, command=command, now=self._clock()),
            name,
            command.aliases,
        )
        view = (await self.news(t.TournamentQuestion(id))).changed
        assert view is not None
        return view

    async def news(self, question: t.TournamentQuestion) -> t.TournamentNews:
        for seq, name, created_at in await self._listing.rows(id=question.tournament):
            if seq == question.known_seq:
                return t.TournamentNews(None)
            if state := await self._store.load(question.tournament, seq):
                return t.TournamentNews(view_of(state, name, created_at))
        raise RefusedError(NOT_FOUND.code, NOT_FOUND.message)

    async def own(self, question: PlayerQuestion) -> t.Tournaments:
        """Those that the player organises or has entered: the unfinished first, then the newest."""
        own = (
            select(_row.id, names.c.name, _row.status, _row.created_at)
            .select_from(named_tournaments)
            .join(players, players.c.tournament == _row.id)
            .where(players.c.player == question.player)
            .order_by(IS_UNFINISHED.desc(), _row.created_at.desc())
            .limit(_LISTED)
        )
        async with self._database.read() as connection:
            return t.Tournaments(
                [t.TournamentSummary(*row) for row in await connection.execute(own)]
            )

    async def entrants(self, question: t.EntrantsQuestion) -> t.Entrants:
        page = [player for (player,) in await self._entrants.rows(after=question.after)]
        return t.Entrants(page, next=page[-1] if len(page) == _ENTRANTS_AT_ONCE else None)

    async def expel(self, gone: Players) -> Nothing:
        parts = select(players.c.tournament, players.c.player).where(
            players.c.is_needed, players.c.player.in_(gone.players)
        )
        by_tournament = defaultdict(list)
        async with self._database.read() as connection:
            for id, player in await connection.execute(parts):
                by_tournament[id].append(player)
        for id, its_own in by_tournament.items():
            # A tournament whose stream is damaged or lost holds up no other.
            with suppress(UnreadableError, RefusedError):
                await self._store.amend(id, partial(expel, players=its_own))
        return Nothing()

    async def _admit(self, creation: t.TournamentCommand) -> None:
        others = (_row.organiser == creation.player, _row.id != creation.tournament, IS_UNFINISHED)
        async with self._database.read() as connection:
            count = await connection.scalar(select(func.count()).where(*others)) or 0
        if count >= MOST_UNFINISHED:
            advice = f"You have {MOST_UNFINISHED} unfinished tournaments: cancel one first."
            raise RefusedError("too_many_tournaments", advice)
