"""Answering the gateway's commands and questions about tournaments."""

from contextlib import suppress
from functools import partial
from typing import Any, Final

from sqlalchemy import bindparam, func, select

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.queries import PlayerQuestion
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.queries import QueryHandler

from .domain.decisions import NOT_FOUND, decide
from .domain.state import State
from .process_manager import forfeit
from .store import TournamentStore
from .tables import players, tournaments
from .views import view_of

MOST_UNFINISHED: Final = 10
_LISTED: Final = 50

_row: Final = tournaments.c
_IS_UNFINISHED: Final = _row.status.in_(["open", "running"])


class TournamentHandlers:
    def __init__(self, database: Database, store: TournamentStore, bus: Bus) -> None:
        self._database, self._store, self._bus = database, store, bus
        listing = select(_row.seq, _row.name, _row.created_at).where(_row.id == bindparam("id"))
        self._listing = Prepared(database, listing, is_small=True)

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [
            QueryHandler(t.COMMAND_TOURNAMENT, self.command),
            QueryHandler(t.TOURNAMENT, self.news),
            QueryHandler(t.OWN_TOURNAMENTS, self.own),
        ]

    async def command(self, command: t.TournamentCommand) -> t.Tournament:
        id, action, name = command.tournament, command.action, ""
        if isinstance(action, t.Create):
            await self._admit(command)
            name = action.name
        state = await self._store.change(id, command.id, partial(decide, command=command), name)
        if state and isinstance(action, t.Settle):
            await self._end_settled_match(state, action)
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
            select(_row.id, _row.name, _row.status, _row.created_at)
            .join(players, players.c.tournament == _row.id)
            .where(players.c.player == question.player)
            .order_by(_IS_UNFINISHED.desc(), _row.created_at.desc())
            .limit(_LISTED)
        )
        async with self._database.read() as connection:
            return t.Tournaments(
                [t.TournamentSummary(*row) for row in await connection.execute(own)]
            )

    async def _admit(self, creation: t.TournamentCommand) -> None:
        others = (_row.organiser == creation.player, _row.id != creation.tournament, _IS_UNFINISHED)
        async with self._database.read() as connection:
            count = await connection.scalar(select(func.count()).where(*others)) or 0
        if count >= MOST_UNFINISHED:
            advice = f"You have {MOST_UNFINISHED} unfinished tournaments: cancel one first."
            raise RefusedError("too_many_tournaments", advice)

    async def _end_settled_match(self, state: State, settled: t.Settle) -> None:
        """It is sent once: if it is lost, the match's own clock ends it."""
        for pairing in state.pairings:
            if any(game.match == settled.match for game in pairing.games):
                leave = forfeit(settled.match, state.by_seat(pairing)[1 - settled.winner])
                with suppress(UnavailableError):
                    await self._bus.publish([Outgoing(COMMANDS, settled.match, leave)])
