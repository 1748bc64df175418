"""Keeping a service's projections up to date, with one reading of the feed for all of them.

Events come from the topic as they happen. A projection that stands still behind the feed's head has
met a gap, or is new, and reads the history until it has caught up.
"""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from prometheus_client import Gauge

from cuarenta_contracts.queries import FEED_HEAD, HeadQuestion
from cuarenta_contracts.wire import MalformedError
from cuarenta_runtime.queries import Peers
from cuarenta_runtime.service import PeriodicTask
from cuarenta_runtime.tracing.batch import step

from ..feed.cursor import Cursor
from ..feed.history import page_after
from ..feed.lag import Lag
from ..feed.messages import FeedMessage, in_order
from .projector import Projector, types_for

log = logging.getLogger(__name__)

_CHECK_SECONDS: Final = 2
_STALLED_SECONDS: Final = 1

LAG = Gauge(
    "cuarenta_projection_lag_seconds",
    "A projection has every event that was stored longer ago than this",
    ["projection"],
)


class Follower:
    def __init__(self, projectors: Sequence[Projector], peers: Peers) -> None:
        self.projectors, self._peers = projectors, peers
        self.types = {type for projector in projectors for type in projector.types}
        self._lags = {projector: Lag() for projector in projectors}
        self._catching_up = set(projectors)
        self._undone: set[Projector] = set()

    def periodic_task(self) -> PeriodicTask:
        for projector, lag in self._lags.items():
            LAG.labels(projector.projection.name).set_function(lag.seconds)
        return PeriodicTask(_CHECK_SECONDS, self.catch_up)

    async def receive(self, messages: Sequence[FeedMessage]) -> None:
        """Take a batch from the topic. It raises `MalformedError` if one isn't from this log."""
        # Positions are undone from the end, so the furthest cursor of an era speaks for the rest.
        furthest = {cursor.era: cursor for cursor in sorted(each.cursor for each in messages)}
        places = {projector: await projector.place() for projector in self.projectors}
        _, unknown = await self._ask_the_log(places, [*furthest.values()])
        if foreign := unknown.intersection(map(str, furthest.values())):
            raise MalformedError(f"headers: the log has not given out the cursor {min(foreign)}")
        # Merged once here, so that each projector has only a few messages to put in order.
        ordered = in_order(messages)
        for projector in self.projectors:
            if projector not in self._undone:
                with step(f"project {projector.projection.name}"):
                    await projector.receive(ordered)

    async def catch_up(self) -> None:
        """A page at a time, so that a projection with far to go holds up no other."""
        failures: dict[Projector, Exception] = {}
        while behind := await self._behind(but=failures):
            for start, projectors in behind.items():
                page = await page_after(self._peers, start, *types_for(projectors))
                for projector in projectors:
                    try:
                        # It is refused if another replica has overtaken this one.
                        if not await projector.take(page) or page.is_last:
                            self._catching_up.discard(projector)
                    except Exception as error:
                        failures[projector] = error
        for failure in failures.values():
            raise failure

    async def _behind(self, but: dict[Projector, Exception]) -> dict[Cursor, list[Projector]]:
        """Those that have to read the history, by where they stand."""
        places = {projector: await projector.checkpoint() for projector in self.projectors}
        head, _ = await self._ask_the_log(places)
        behind = defaultdict(list)
        for projector, place in places.items():
            if projector in self._undone or projector in but:
                continue
            (lag := self._lags[projector]).note(place, head)
            if lag.stalled_seconds() >= _STALLED_SECONDS:
                self._catching_up.add(projector)
            if projector in self._catching_up:
                behind[place].append(projector)
            else:
                projector.pending = 0
        return behind

    async def _ask_the_log(
        self, places: dict[Projector, Cursor], others: Sequence[Cursor] = ()
    ) -> tuple[Cursor, set[str]]:
        """Its head, and those of the cursors that it never gave out.

        A projection that stands at such a cursor holds events that a restore has undone. It stays
        as it is, since it may be all that is left of them, until an operator decides.
        """
        cursors = sorted({str(cursor) for cursor in (*places.values(), *others)})
        answer = await self._peers.ask(FEED_HEAD, HeadQuestion(cursors=cursors))
        undone = {projector for projector, place in places.items() if str(place) in answer.unknown}
        for projector in undone - self._undone:
            log.error(
                "a projection has events that the log has lost: see `cuarenta doctor`",
                extra={"projection": projector.projection.name},
            )
        self._undone = undone
        return Cursor.parse(answer.head), set(answer.unknown)
