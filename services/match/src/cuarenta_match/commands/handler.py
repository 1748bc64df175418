"""The command handler: load, decide, append, and only then tell anybody."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TypeAlias

from prometheus_client import Counter

from cuarenta_contracts.announcements import SeatUpdate
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import Command, DeclineInvite, Intervention, WakeMatch
from cuarenta_contracts.link import Heartbeat
from cuarenta_eventsourcing.store import ConflictError
from cuarenta_rules import CardPlayed, Refusal
from cuarenta_runtime.service import Wiring
from cuarenta_runtime.tracing.handling import Handled, handling
from cuarenta_runtime.tracing.spans import context_of

from ..domain.decisions import NOT_FOUND
from ..domain.match import Match
from ..links.followers import Followers
from ..log.cache import CachedStore
from ..log.streams import Change
from ..projections.rows import rows_after
from ..projections.timers import postpone
from ..settings import MatchSettings
from ..views import public_update, seat_updates, update_for
from .admission import Admission
from .decider import Decider
from .idle_clock import IdleClock
from .inbox import Outcome, Received
from .turns import Turns

log = logging.getLogger(__name__)

PLAYS = Counter("cuarenta_plays", "Plays stored, rivals' included")
UNREADABLE = Counter("cuarenta_unreadable_matches", "Commands for a match that would not load")

_Changes: TypeAlias = dict[str, Change]


class CommandHandler:
    def __init__(
        self,
        wiring: Wiring[MatchSettings],
        cache: CachedStore,
        decider: Decider,
        admission: Admission,
        idle_clock: IdleClock,
        followers: Followers,
        turns: Turns,
    ) -> None:
        assert wiring.database is not None
        self._database, self._tracer = wiring.database, wiring.tracer
        self._settings, self._clock = wiring.settings, wiring.clock
        self._cache, self._decider, self._admission = cache, decider, admission
        self._idle_clock, self._followers, self._turns = idle_clock, followers, turns

    async def handle(self, batch: Sequence[Received]) -> list[Outcome]:
        """Each message's outcome, in order."""
        messages = [each.message for each in batch]
        await self._idle_clock.hear([each for each in messages if isinstance(each, Heartbeat)])
        commands = [each for each in messages if not isinstance(each, Heartbeat)]
        with self._traced(batch):
            changes, refusals = await self._execute_with_retry(commands)
            updates = self._announce(changes, commands)
        outcomes = (
            refusal or self._view_after(command, changes[command.match_id].match, updates)
            for command, refusal in zip(commands, refusals, strict=True)
        )
        await self._handle_overdue(changes, commands)
        return [None if isinstance(each, Heartbeat) else next(outcomes) for each in messages]

    async def _execute(self, commands: Sequence[Command]) -> tuple[_Changes, list[Refusal | None]]:
        # 1. Load each match's state, by replaying its events or from the cache.
        streams = await self._cache.load({command.match_id: None for command in commands})
        await self._admission.prepare(commands)

        # 2. Decide each command, on the state that the one before it left.
        now = round(self._clock(), 6)
        changes = {match_id: Change(stream) for match_id, stream in streams.items()}
        refusals = [self._decider.decide(changes[each.match_id], each, now) for each in commands]

        # 3. Append the new events, unless somebody else has appended first.
        await self._cache.append([*changes.values()], rows_after(changes.values(), self._settings))

        _report(changes.values())
        return changes, refusals

    async def _execute_with_retry(
        self, commands: Sequence[Command]
    ) -> tuple[_Changes, list[Refusal | None]]:
        """Optimistic concurrency: after a conflict the matches are loaded and decided again."""
        for _ in range(2):
            with suppress(ConflictError):
                return await self._execute(commands)
        if len(commands) > 1:
            raise ConflictError  # The inbox halves the batch, so one match holds up no other.
        raise UnavailableError("another replica is writing this match", "match")

    def _announce(
        self, changes: _Changes, commands: Sequence[Command]
    ) -> dict[str, dict[str, SeatUpdate]]:
        """Tell followers and rivals what is stored. Returns the updates by match and by player."""
        updates = {}
        for match_id, change in changes.items():
            if match := change.match:
                deadline = self._idle_clock.deadline(match)
                seats = seat_updates(match, change.commits, deadline) if change.commits else ()
                updates[match_id] = {each.player: each for each in seats}
                self._followers.publish(match, change.commits, updates[match_id], deadline)
        for command in commands:
            # A command that comes again counts too, since a crash may have lost its turn.
            change = changes[command.match_id]
            if change.match and change.last_commit and change.last_commit.command_id == command.id:
                self._turns.announce(change.match, command.id)
        return updates

    def _view_after(
        self, command: Command, match: Match | None, updates: Mapping[str, Mapping[str, SeatUpdate]]
    ) -> Outcome:
        if isinstance(command, WakeMatch | Intervention):
            return None
        if command.player.kind == "rival" or match is None:
            return None
        if isinstance(command, DeclineInvite):
            return public_update(match, (), None, match.seq).view
        player = command.player.id
        update = updates[match.id].get(player) or update_for(
            player, match, (), self._idle_clock.deadline(match), match.seq
        )
        return update.view if update else NOT_FOUND

    async def _handle_overdue(self, changes: _Changes, commands: Sequence[Command]) -> None:
        """For each woken match that has not moved, repeat its rival's turn or set a new timer."""
        later = []
        for wake in (each for each in commands if isinstance(each, WakeMatch)):
            if (match := changes[wake.match_id].match) is None or match.seq != wake.seq:
                continue
            if deadline := self._idle_clock.deadline(match):
                later.append((match.id, match.seq, deadline))  # An outage has put it off.
            elif match.rival_on_turn:
                # One lost message is mended by the first repeat, and isn't worth a notice.
                if wake.again or self._turns.is_unsent(match.id):
                    self._followers.tell_rival_is_unavailable(match.id)
                self._turns.announce(match, wake.id)
        with suppress(UnavailableError):  # The matches are only woken again.
            await postpone(self._database, later)

    def _traced(self, batch: Sequence[Received]) -> AbstractContextManager[None]:
        if (tracer := self._tracer) is None:
            return nullcontext()
        sampled = [
            Handled(tracer.start_span("handle", context_of(parent)), command.match_id, command.id)
            for each in batch
            if (parent := each.traceparent) and not isinstance(command := each.message, Heartbeat)
        ]
        return handling(tracer, sampled, len(batch))


def _report(changes: Iterable[Change]) -> None:
    plays = 0
    for change in changes:
        stream = change.stream
        if stream.fault:
            UNREADABLE.inc()
            fields = {"match_id": stream.id, "cause": stream.fault}
            log.error("a match can't be loaded", extra=fields)
        for commit in change.commits:
            plays += isinstance(commit.events[0], CardPlayed)
            begins_or_ends = commit.seq == 1 or (stream.match and stream.match.over)
            if log.isEnabledFor(level := logging.INFO if begins_or_ends else logging.DEBUG):
                about = {"match_id": stream.id, "command_id": commit.command_id, "seq": commit.seq}
                types = [event.type for event in commit.events]
                log.log(level, "events stored", extra={**about, "events": types})
    PLAYS.inc(plays)
