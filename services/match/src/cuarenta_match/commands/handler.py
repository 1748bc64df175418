"""The command handler. It takes commands in batches, since a batch costs little more than one."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from prometheus_client import Counter

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import Command, Heartbeat, PlayerCommand, WakeMatch
from cuarenta_rules import CardPlayed
from cuarenta_runtime.bus import Delivery
from cuarenta_runtime.service import Wiring

from ..domain.events import TimeControl
from ..log.cache import CachedStore
from ..log.store import ConflictError, EventStore
from ..log.streams import Change
from ..projections.rows import rows_after
from ..projections.timers import postpone
from ..settings import MatchSettings
from .admission import Admission
from .decider import Decider
from .idle_clock import IdleClock
from .replies import Askers, Repeated, Reply, TimeLeft, messages_for

log = logging.getLogger(__name__)

PLAYS = Counter("cuarenta_plays", "Plays stored, rivals' included")
UNREADABLE = Counter("cuarenta_unreadable_matches", "Commands for a match that would not load")

_Decidable: TypeAlias = PlayerCommand | WakeMatch


class CommandHandler:
    def __init__(
        self,
        wiring: Wiring[MatchSettings],
        cache: CachedStore,
        admission: Admission,
        idle_clock: IdleClock,
        new_seed: Callable[[], str],
    ) -> None:
        assert wiring.database is not None
        self._database, self._bus = wiring.database, wiring.bus
        self._settings, self._clock = wiring.settings, wiring.clock
        self._store, self._cache = EventStore(wiring.database), cache
        self._admission, self._idle_clock = admission, idle_clock
        time_control = TimeControl(wiring.settings.turn_seconds, wiring.settings.reserve_seconds)
        self._decider = Decider(admission, idle_clock, new_seed, time_control)

    async def handle(self, batch: list[Delivery[Command]]) -> None:
        commands: list[_Decidable] = []
        heartbeats: dict[int, float] = {}
        for command, partition in batch:
            if isinstance(command, Heartbeat):
                heartbeats[partition] = min(command.at, heartbeats.get(partition, command.at))
            else:
                commands.append(command)
        await self._idle_clock.refresh()
        try:
            replies = await self._execute(commands)
        except ConflictError:
            replies = await self._execute_each_match_alone(commands)
        await self._publish(replies, _askers(commands))
        early = [reply for reply in replies if isinstance(reply, TimeLeft)]
        await postpone(self._database, [(e.match.id, e.match.seq, e.deadline) for e in early])
        await self._idle_clock.hear(heartbeats)

    async def _execute(self, commands: Sequence[_Decidable]) -> list[Reply]:
        # 1. Load each match's state, by replaying its events or from the cache.
        streams = await self._cache.load({command.match_id: None for command in commands})
        await self._admission.prepare(commands)

        # 2. Decide each command, on the state that the one before it left.
        now = round(self._clock(), 6)
        changes = {match_id: Change(stream) for match_id, stream in streams.items()}
        replies = [
            self._decider.decide(changes[command.match_id], command, now) for command in commands
        ]

        # 3. Append the new events, unless somebody else has appended first.
        await self._cache.append([*changes.values()], rows_after(changes.values(), self._settings))

        _report(changes.values())
        return [reply for reply in replies if reply]

    async def _execute_each_match_alone(self, commands: Sequence[_Decidable]) -> list[Reply]:
        """A conflict is rare enough for the slow way, in which one match can't fail the others."""
        by_match = defaultdict(list)
        for command in commands:
            by_match[command.match_id].append(command)
        try:
            return [reply for each in by_match.values() for reply in await self._execute(each)]
        except ConflictError:
            raise UnavailableError("another replica is writing this match") from None

    async def _publish(self, replies: Sequence[Reply], askers: Askers) -> None:
        repeated = {reply.match_id: None for reply in replies if isinstance(reply, Repeated)}
        logs = await self._store.read(list(repeated))
        clock = self._idle_clock
        # A generator, so that each message is encoded and freed before the next is made.
        await self._bus.publish(
            each for reply in replies for each in messages_for(reply, logs, clock, askers)
        )


def _askers(commands: Iterable[_Decidable]) -> Askers:
    askers = defaultdict[str, list[str]](list)
    for command in commands:
        if command.reply_to:
            askers[command.match_id].append(command.reply_to)
    return askers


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
