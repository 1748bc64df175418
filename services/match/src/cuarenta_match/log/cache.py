"""The event store, with live matches kept in memory so that a play needs no read."""

from collections import OrderedDict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from cuarenta_eventsourcing.store import ConflictError
from cuarenta_runtime.bulk import Rows
from cuarenta_runtime.service import Clock
from cuarenta_runtime.tracing.batch import step

from ..domain.match import Commit, Match, apply
from ..settings import MatchSettings
from .codec import UnreadableError
from .store import MatchStore
from .streams import Change, Stream


class CachedStore:
    """A cached stream may be behind the log, and is never ahead. `append` notices if it was."""

    def __init__(self, store: MatchStore, settings: MatchSettings, clock: Clock) -> None:
        self._store, self._settings, self._clock = store, settings, clock
        self._streams: OrderedDict[str, Stream] = OrderedDict()

    async def load(self, match_ids: Collection[str]) -> dict[str, Stream]:
        streams = {id: stream for id in match_ids if (stream := self._cached(id))}
        with step("load"):
            return streams | await self._store.load([id for id in match_ids if id not in streams])

    async def append(self, changes: Sequence[Change], derived: Rows) -> None:
        """As the store's. After any error the streams are loaded from the log again."""
        try:
            with step("append"):
                await self._check_those_without_commits(changes)
                await self._store.append(changes, derived)
        except BaseException:
            for change in changes:
                self._streams.pop(change.stream.id, None)
            raise
        for change in changes:
            self._keep(change.stream)

    async def recent(self, match_id: str, after: int | None) -> tuple[Match, list[Commit]] | None:
        """A cached match's stored state, and the commits with its events past `after`.

        It reads only the log's end. `None` means that it takes a replay to tell.
        """
        if (stream := self._cached(match_id)) is None or (match := stream.match) is None:
            return None
        first = match.seq if after is None else min(after + 1, match.seq)
        with suppress(UnreadableError, LookupError, ValueError):
            commits = await self._store.read_from(match_id, first)
            seqs = [seq for commit in commits for seq, _ in enumerate(commit.events, commit.seq)]
            if match.seq in seqs and seqs == [*range(seqs[0], seqs[-1] + 1)]:
                for commit in commits:
                    match = apply(match_id, match, commit) if commit.seq > match.seq else match
                return match, commits
        return None

    def seq_of(self, match_id: str) -> int | None:
        """Where a cached match stands."""
        stream = self._cached(match_id)
        return stream.match.seq if stream and stream.match else None

    def keep_only(self, is_owned: Callable[[str], bool]) -> None:
        """For a rebalance: the matches that go to another replica will move on there."""
        for match_id in [id for id in self._streams if not is_owned(id)]:
            del self._streams[match_id]

    def _cached(self, match_id: str) -> Stream | None:
        """A match that has been quiet for long may have ended elsewhere, and been deleted."""
        stream = self._streams.get(match_id)
        oldest = self._clock() - self._settings.guest_match_seconds
        return stream if stream and stream.match and stream.match.changed_at > oldest else None

    async def _check_those_without_commits(self, changes: Sequence[Change]) -> None:
        """A new commit is checked by its key, and nothing else has such a guard."""
        cached = [
            c for c in changes if not c.commits and self._streams.get(c.stream.id) is c.stream
        ]
        await self._store.check_versions(change.stream for change in cached)
        # A refusal is final for its sender, so it isn't given for a match whose log is damaged.
        logs = await self._store.read([change.stream.id for change in cached if change.has_refused])
        if any(log.fault for log in logs.values()):
            raise ConflictError

    def _keep(self, stream: Stream) -> None:
        """The match that has been quiet longest makes room."""
        self._streams.pop(stream.id, None)
        if stream.match and not stream.match.over:
            self._streams[stream.id] = stream
            if len(self._streams) > self._settings.cached_matches:
                self._streams.popitem(last=False)
