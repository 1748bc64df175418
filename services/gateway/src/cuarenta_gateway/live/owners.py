"""The gateway's links to the replicas of match, and which of them owns each match.

A request stays open until it is answered or withdrawn. Whenever a link ends or a partition moves,
each open request that is now at the wrong replica is sent again, to the right one. A command comes
again with its id, and a follower with its last `seq`, so that is the whole of recovery.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Final

from prometheus_client import Gauge

from cuarenta_contracts.link import (
    Answer,
    Claim,
    Heartbeat,
    ToGateway,
    ToMatch,
    Unavailable,
    Unfollow,
)
from cuarenta_contracts.wire import decoder_of
from cuarenta_runtime.bus import partition_of
from cuarenta_runtime.links.link import Dialer, Link

log = logging.getLogger(__name__)

DIAL_SECONDS: Final = 0.5
_UNROUTED_SECONDS: Final = 15  # Longer than a dead replica keeps its partitions.
_read_frames: Final = decoder_of(list[ToGateway])

ROUTED = Gauge("cuarenta_updates_routed", "1 if a gateway has a link to every partition's owner")


@dataclass(slots=True, eq=False)
class Request:
    """`frame` makes it for a given number, each time that it is sent.

    One that `follows` is answered many times. One that only `reads` can do without an owner.
    """

    match_id: str
    frame: Callable[[int], ToMatch]
    hear: Callable[[Answer], None]
    follows: bool = False
    reads: bool = False


@dataclass(eq=False)
class _Replica:
    link: Link[ToMatch, ToGateway]
    claim: Claim = field(default_factory=lambda: Claim(frozenset(), 1, 0))
    assigned_at: float = 0
    requests: dict[int, Request] = field(default_factory=dict)


class Owners:
    def __init__(self, dialer: Dialer) -> None:
        self.all_found = asyncio.Event()
        self._all_found_at = time.monotonic()
        self._dialer, self._numbers = dialer, count()
        self._replicas: list[_Replica] = []  # The one that was assigned last comes first.
        self._sent_to: dict[Request, tuple[_Replica, int] | None] = {}
        ROUTED.set_function(self.all_found.is_set)

    def open(self, request: Request) -> None:
        """It waits here for as long as its match has no owner."""
        self._sent_to[request] = None
        self._route(request)

    def close(self, request: Request) -> None:
        self._withdraw(request)
        self._sent_to.pop(request, None)

    def beat(self, at: float) -> None:
        for replica in self._replicas:
            replica.link.send(Heartbeat(at))

    async def keep_linked(self) -> None:
        """A link outlasts its address in DNS, since a replica that drains still owns matches."""
        links: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                links = {address: task for address, task in links.items() if not task.done()}
                for address in await self._dialer.addresses():
                    if address not in links:
                        links[address] = tasks.create_task(self._link_to(address))
                self._give_up_on_the_unrouted()
                await asyncio.sleep(DIAL_SECONDS)

    def _give_up_on_the_unrouted(self) -> None:
        """Another gateway may reach the owner, and the players' time would then run unseen."""
        if (
            time.monotonic() - self._all_found_at > _UNROUTED_SECONDS
            and not self.all_found.is_set()
        ):
            for request in [
                each for each, sent in self._sent_to.items() if each.follows and not sent
            ]:
                request.hear(Unavailable(0, "no link to the match's owner"))

    async def _link_to(self, address: str) -> None:
        try:
            async with self._dialer.connect(address) as connection:
                log.info("linked to match", extra={"address": address})
                self._replicas.append(replica := _Replica(Link(connection, _read_frames)))
                try:
                    await replica.link.run(partial(self._hear, replica))
                finally:
                    self._replicas.remove(replica)
                    self._reroute()
            log.info("a link to match has ended", extra={"address": address})
        except OSError as error:
            log.debug("no link to match", extra={"address": address, "cause": str(error)})
        except Exception:
            log.exception("a link to match failed", extra={"address": address})

    def _hear(self, replica: _Replica, frame: ToGateway) -> None:
        if isinstance(frame, Claim):
            replica.claim, replica.assigned_at = frame, time.monotonic() - frame.age
            self._replicas.sort(key=lambda each: each.assigned_at, reverse=True)
            self._reroute()
        elif request := replica.requests.get(frame.number):
            request.hear(frame)

    def _owner_of(self, match_id: str) -> _Replica | None:
        """Of two that claim a partition, the earlier has not heard that it moved."""
        for replica in self._replicas:
            if partition_of(match_id, replica.claim.count) in replica.claim.partitions:
                return replica
        return None

    def _reroute(self) -> None:
        for request in self._sent_to:
            self._route(request)
        if self.all_found.is_set():
            self._all_found_at = time.monotonic()
        claims = [each.claim for each in self._replicas]
        owned = {partition for claim in claims for partition in claim.partitions}
        if claims and owned.issuperset(range(max(claim.count for claim in claims))):
            self.all_found.set()
        else:
            self.all_found.clear()

    def _route(self, request: Request) -> None:
        replica = self._owner_of(request.match_id)
        if replica is None and request.reads and self._replicas:
            replica = self._replicas[0]
        if (sent := self._sent_to[request]) and sent[0] is replica:
            return
        self._withdraw(request)
        self._sent_to[request] = None
        if replica:
            # A new number each time, so that late answers to the last sending are passed over.
            number = next(self._numbers)
            self._sent_to[request], replica.requests[number] = (replica, number), request
            replica.link.send(request.frame(number))

    def _withdraw(self, request: Request) -> None:
        if sent := self._sent_to.get(request):
            replica, number = sent
            del replica.requests[number]
            if request.follows:
                replica.link.send(Unfollow(number))
