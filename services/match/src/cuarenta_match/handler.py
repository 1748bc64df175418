"""A batch of commands: decide, append in one transaction, and only then publish."""

import logging
from collections import defaultdict
from collections.abc import Callable

from prometheus_client import Counter

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import Command, ConfirmResult, Heartbeat
from cuarenta_rules import CardPlayed
from cuarenta_runtime.bus import Bus, Delivery
from cuarenta_runtime.service import Clock

from .admission import Admission
from .cache import MatchCache
from .draft import Asked, Circumstances, Draft, NeedsLogError
from .settings import MatchSettings
from .store import ConflictError, EventStore
from .timing import IdleClock

log = logging.getLogger(__name__)

PLAYS = Counter("cuarenta_plays", "Plays stored, rivals' included")
UNREADABLE = Counter("cuarenta_unreadable_matches", "Commands for a match that would not load")


class CommandHandler:
    def __init__(
        self,
        store: EventStore,
        cache: MatchCache,
        admission: Admission,
        bus: Bus,
        settings: MatchSettings,
        clock: Clock,
        new_seed: Callable[[], str],
    ) -> None:
        self._store, self._cache, self._admission, self._bus = store, cache, admission, bus
        self._settings, self._clock, self._new_seed = settings, clock, new_seed
        self._idle_clock = IdleClock(settings.heartbeat_seconds)

    def on_assign(self) -> None:
        """Another replica may have had these matches meanwhile."""
        self._cache.clear()
        self._idle_clock.forget()

    async def handle(self, batch: list[Delivery[Command]]) -> None:
        asked: dict[str, list[Asked]] = defaultdict(list)
        confirmed = []
        for command, partition in batch:
            if isinstance(command, Heartbeat):
                self._idle_clock.beat(partition, command.at, self._clock())
            elif isinstance(command, ConfirmResult):
                confirmed.append(command.match_id)
            else:
                asked[command.match_id].append((command, partition))
        try:
            drafts = await self._decide_and_store(asked)
        except ConflictError:
            # Rare enough to do the slow way: each match alone, from its log.
            drafts = []
            for match_id, commands in asked.items():
                try:
                    drafts += await self._decide_and_store({match_id: commands})
                except ConflictError:
                    raise UnavailableError("another replica is writing this match") from None
        await self._bus.publish([message for draft in drafts for message in draft.messages])
        if confirmed:
            await self._store.confirm_results(confirmed)

    async def _decide_and_store(self, asked: dict[str, list[Asked]]) -> list[Draft]:
        try:
            drafts = await self._decide(asked)
            await self._store.append([draft.change for draft in drafts])
        except BaseException:
            # The append may or may not have happened; the log will say.
            for match_id in asked:
                self._cache.drop(match_id)
            raise
        for draft in drafts:
            self._note_stored(draft)
        commits = (commit for draft in drafts for commit in draft.change.commits)
        PLAYS.inc(sum(isinstance(commit.events[0], CardPlayed) for commit in commits))
        return drafts

    async def _decide(self, asked: dict[str, list[Asked]]) -> list[Draft]:
        drafts: dict[str, Draft] = {}
        around = self._circumstances()
        for match_id, commands in asked.items():
            if cached := self._cache.get(match_id):
                try:
                    drafts[match_id] = Draft(match_id, cached, around).take(commands)
                except NeedsLogError:
                    continue

        if rest := [match_id for match_id in asked if match_id not in drafts]:
            await self._admission.prepare(command for id in rest for command, _ in asked[id])
            logs = await self._store.load(rest, to_decide=True)
            around = self._circumstances()  # Loading takes time, and deadlines pass.
            for match_id, stored in logs.items():
                self._cache.drop(match_id)
                if stored.fault:
                    UNREADABLE.inc()
                    fields = {"match_id": match_id, "cause": stored.fault}
                    log.error("a match can't be loaded", extra=fields)
                drafts[match_id] = Draft(match_id, stored, around).take(asked[match_id])
        return list(drafts.values())

    def _circumstances(self) -> Circumstances:
        now = round(self._clock(), 6)
        return Circumstances(now, self._settings, self._idle_clock, self._admission, self._new_seed)

    def _note_stored(self, draft: Draft) -> None:
        change, match = draft.change, draft.change.after
        if match is None:
            return
        for commit in change.commits:
            level = logging.INFO if commit.seq == 1 or match.over else logging.DEBUG
            if log.isEnabledFor(level):
                fields = {"match_id": match.id, "command_id": commit.command_id, "seq": commit.seq}
                types = [event.type for event in commit.events]
                log.log(level, "events stored", extra={**fields, "events": types})
        self._cache.put(match, (*draft.refused_before, *change.refusals))
