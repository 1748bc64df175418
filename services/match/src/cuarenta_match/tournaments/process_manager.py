"""The process manager: it moves each tournament on, and sends the commands that that calls for.

It remembers nothing that it needs. Each pass compares a tournament's state with what has become of
its matches, and sends again whatever is still missing. So a crash or a second replica only leads
to a repeated command, and a match knows a repeat by its id.

Every replica looks at every tournament. One that owns the tournament's id moves it on, and each
sends the commands for its own matches, to its own inbox. None of that waits for Kafka.
"""

import logging
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Final, Literal, cast

from cachetools import TTLCache
from sqlalchemy import bindparam, select

from cuarenta_contracts.base import Occupant, UnavailableError
from cuarenta_contracts.commands import (
    AbandonMatch,
    Command,
    RuleOnMatch,
    SeatPlayers,
    SetClock,
    VoidMatch,
)
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.service import Clock

from ..commands.inbox import Inbox, Received
from ..notice import read_notice
from ..ownership import Ownership
from .domain.progress import advance, may_advance
from .domain.state import State
from .reports import LiveMatch, Reports
from .store import TournamentStore
from .tables import tournaments

log = logging.getLogger(__name__)

_RESEND_SECONDS: Final = 3
# A settlement or a cancellation may end a tournament while some of its matches are still live.
_WATCHED_AFTER_THE_END_SECONDS: Final = 60
# An operator may have cancelled one while every replica was stopped.
_LOOKED_BACK_AT_THE_START_SECONDS: Final = 7 * 24 * 3600

_row: Final = tournaments.c
_WATCHED: Final = select(_row.id, _row.seq).where(
    (_row.status == "running")
    | ((_row.status == "finished") & (_row.changed_at > bindparam("finished_since")))
    | ((_row.status == "cancelled") & (_row.changed_at > bindparam("cancelled_since")))
)


class ProcessManager:
    def __init__(
        self,
        database: Database,
        store: TournamentStore,
        ownership: Ownership,
        inbox: Inbox,
        clock: Clock,
    ) -> None:
        self._database = database
        self._watched = Prepared(database, _WATCHED)
        self._store, self._reports = store, Reports(database)
        self._ownership, self._inbox, self._clock = ownership, inbox, clock
        self._started_at = clock()
        self._just_sent: TTLCache[tuple[str, str], bool] = TTLCache(100_000, _RESEND_SECONDS, clock)

    async def run(self) -> None:
        """One tournament's trouble holds up no other."""
        since = self._clock() - _WATCHED_AFTER_THE_END_SECONDS
        further = _LOOKED_BACK_AT_THE_START_SECONDS if since < self._started_at else 0
        watched = await self._watched.rows(finished_since=since, cancelled_since=since - further)
        for id, seq in watched:
            try:
                if state := await self._store.load(id, seq):
                    await self._send_commands(await self._move_on(state))
            except UnavailableError as error:
                log.debug("a tournament waits for an outage to end", extra={"cause": str(error)})
            except Exception:
                log.exception("a tournament failed", extra={"tournament": id})

    async def _move_on(self, state: State) -> State:
        if state.is_over or not self._ownership.owns(state.id):
            return state
        reports = await self._reports.on([game.match for *_, game in state.live_games])
        if not may_advance(state, reports):  # Most passes find every table still playing.
            return state
        return await self._store.amend(state.id, partial(advance, reports=reports)) or state

    async def _send_commands(self, state: State) -> None:
        games = [*state.settled_games, *(game for *_, game in state.live_games)]
        ids = [*state.voided, *(game.match for game in games)]
        live = await self._reports.live_among([*filter(self._ownership.owns, ids)])
        for command in commands_due(state, live):
            key = (command.match_id, command.id)
            if self._ownership.owns(command.match_id) and key not in self._just_sent:
                if not isinstance(command, SeatPlayers) or await self._allows_new_matches():
                    self._inbox.put(Received(command))
                self._just_sent[key] = True

    async def _allows_new_matches(self) -> bool:
        """While the operator's notice allows none, a table waits and nobody's clock runs."""
        return (await read_notice(self._database)).new_matches


def commands_due(state: State, live: Mapping[str, LiveMatch]) -> Iterator[Command]:
    """What would bring the matches into line with the tournament. `live` are those that go on."""
    for _, pairing, game in state.live_games:
        seats = game.players
        if not game.is_seated:
            yield SeatPlayers(
                id="seat",
                match_id=game.match,
                players=tuple(Occupant(player, "account") for player in seats),
                ruleset=state.terms.ruleset,
                seats=state.terms.seats,
                cut=state.terms.cut,
                tournament=state.id,
                turn_seconds=state.terms.turn_seconds,
                reserve_seconds=state.terms.reserve_seconds,
                arrival_seconds=state.terms.arrival_seconds,
            )
        if (match := live.get(game.match)) and match.is_paused != pairing.is_paused:
            # The match's seq is in the id, so that a later pause isn't taken for a repeat.
            yield SetClock(id=f"clock-{match.seq}", match_id=game.match, paused=pairing.is_paused)
        # An entry that withdraws leaves its match, and the match then says who won.
        if gone := [side for side, entry in enumerate(pairing.sides) if not state.is_in(entry)]:
            leaver = Occupant(seats[gone[0]], "account")
            yield AbandonMatch(id="forfeit", match_id=game.match, player=leaver)
    for id in state.voided:
        if id in live:
            yield VoidMatch(id="void", match_id=id)
    for game in state.settled_games:
        if game.match in live:
            winner = cast("Literal[0, 1] | None", game.side)
            yield RuleOnMatch(id="ruling", match_id=game.match, winner=winner)
