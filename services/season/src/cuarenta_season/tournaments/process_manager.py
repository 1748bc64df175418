"""The process manager: it moves each tournament on, and has match do what that calls for.

It remembers nothing that it needs. Each pass compares a tournament's state with what the feed has
shown, and sends again whatever is still missing. So a crash, a lost message or a second replica
only leads to a repeated command, and match knows a repeat by its id.
"""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from functools import partial
from typing import Final

from cachetools import TTLCache
from sqlalchemy import select

from cuarenta_contracts.base import Occupant, UnavailableError
from cuarenta_contracts.commands import AbandonMatch, MatchCommand, SeatPlayers
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.service import Clock

from ..accounts import forgotten
from ..standings.tables import banned
from .domain.decisions import expel
from .domain.progress import advance, may_advance
from .domain.state import State
from .projection import reports_on
from .store import TournamentStore
from .tables import players, tournaments

log = logging.getLogger(__name__)

_RESEND_SECONDS: Final = 3
_RUNNING: Final = select(tournaments.c.id, tournaments.c.seq).where(
    tournaments.c.status == "running"
)
_GONE: Final = select(players.c.tournament, players.c.player).where(
    players.c.is_needed,
    select(forgotten).where(forgotten.c.player == players.c.player).exists()
    | select(banned).where(banned.c.player == players.c.player).exists(),
)


class ProcessManager:
    def __init__(self, database: Database, store: TournamentStore, bus: Bus, clock: Clock) -> None:
        self._database, self._store, self._bus = database, store, bus
        self._running, self._gone = Prepared(database, _RUNNING), Prepared(database, _GONE)
        self._just_sent: TTLCache[tuple[str, str], bool] = TTLCache(100_000, _RESEND_SECONDS, clock)

    async def move_on(self) -> None:
        for id, seq in await self._running.rows():
            await _apart_from_the_others(id, self._move_on(id, seq))

    async def expel_gone_accounts(self) -> None:
        by_tournament = defaultdict(list)
        for id, player in await self._gone.rows():
            by_tournament[id].append(player)
        for id, gone in by_tournament.items():
            await _apart_from_the_others(id, self._store.amend(id, partial(expel, players=gone)))

    async def _move_on(self, id: str, seq: int) -> None:
        if (state := await self._store.load(id, seq)) is None:
            return
        reports = await reports_on(self._database, [game.match for *_, game in state.live_games])
        if may_advance(state, reports):  # Most passes find every table still playing.
            state = await self._store.amend(id, partial(advance, reports=reports)) or state
        due = [
            each for each in commands_due(state) if (each.match_id, each.id) not in self._just_sent
        ]
        if due:
            await self._bus.publish([Outgoing(COMMANDS, each.match_id, each) for each in due])
            self._just_sent.update({(each.match_id, each.id): True for each in due})


def commands_due(state: State) -> Iterator[MatchCommand]:
    """An entry that withdraws leaves its match, and the feed then says who won."""
    for _, pairing, game in state.live_games:
        seats = state.by_seat(pairing)
        if not game.is_seated:
            yield SeatPlayers(
                id="seat",
                match_id=game.match,
                players=tuple(Occupant(player, "account") for player in seats),
                ruleset=state.terms.ruleset,
                seats=state.terms.seats,
                cut=state.terms.cut,
                tournament=state.id,
            )
        if gone := [side for side, entry in enumerate(pairing.sides) if not state.is_in(entry)]:
            yield forfeit(game.match, seats[gone[0]])


def forfeit(match_id: str, player: str) -> AbandonMatch:
    return AbandonMatch(id="forfeit", match_id=match_id, player=Occupant(player, "account"))


async def _apart_from_the_others(id: str, work: Awaitable[object]) -> None:
    """One tournament's trouble holds up no other."""
    try:
        await work
    except UnavailableError as error:
        log.debug("a tournament waits for an outage to end", extra={"cause": str(error)})
    except Exception:
        log.exception("a tournament failed", extra={"tournament": id})
