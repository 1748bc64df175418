"""A gateway's end of its links: finding each partition's owner, and telling it what to send."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, Final

import aiohttp
from msgspec import msgpack
from prometheus_client import Gauge

from cuarenta_contracts.topics import COMMANDS

from ..bus import Bus, Subscription, deliver, partition_of
from ..http_peers import token_for
from ..interest import Interest
from ..settings import Settings
from . import link as frames
from .link import HEARTBEAT_SECONDS, PATH, Link, ToGateway, ToOwner

log = logging.getLogger(__name__)

_LOOK_SECONDS: Final = 0.5
_SETTLING_SECONDS: Final = 2  # For the owners to hear what is followed, and the topic to be read.
_QUESTIONS_AT_ONCE: Final = 100  # More would queue for the database ahead of the owner's appends.
_DIALLING: Final = aiohttp.ClientTimeout(total=4, sock_connect=1)
_DECODER: Final = msgpack.Decoder(list[ToGateway])

ROUTED = Gauge("cuarenta_updates_routed", "1 if a gateway gets only its own updates, by links")


class Owner:
    """One replica of match. It may own no partition just now."""

    def __init__(self) -> None:
        self.link: Link[ToOwner, ToGateway] = Link(_DECODER)
        self.partitions: Sequence[int] = ()
        self._numbers, self._room = count(), asyncio.Semaphore(_QUESTIONS_AT_ONCE)
        self._awaited: dict[int, asyncio.Future[frames.Answer | None]] = {}
        self._is_lost = False

    async def ask(self, query: str, question: bytes) -> frames.Answer | None:
        """`None` if the link is lost first."""
        async with self._room:
            if self._is_lost:
                return None
            number = next(self._numbers)
            self._awaited[number] = asyncio.get_running_loop().create_future()
            try:
                self.link.send(frames.Question(number, query, question))
                return await self._awaited[number]
            finally:
                del self._awaited[number]

    def settle(self, number: int, answer: frames.Answer | None) -> None:
        if (awaited := self._awaited.get(number)) and not awaited.done():
            awaited.set_result(answer)

    def lose(self) -> None:
        self._is_lost = True
        for number in self._awaited:
            self.settle(number, None)


class Owners:
    def __init__(self, settings: Settings, bus: Bus) -> None:
        self._settings, self._bus = settings, bus
        self._interest = Interest()
        self._linked: list[Owner] = []
        self._by_partition: list[Owner | None] = []

    def of(self, key: str) -> Owner | None:
        owners = self._by_partition
        return owners[partition_of(key, len(owners))] if owners else None

    async def run(self, subscription: Subscription[Any], interest: Interest) -> None:
        """Deliver to `subscription` until cancelled."""
        self._interest, interest.on_change = interest, self._tell_owner
        ROUTED.set_function(interest.routed.is_set)

        async def on_records(records: list[frames.Record]) -> None:
            await deliver(subscription, records, self._bus)

        session = aiohttp.ClientSession(
            # A new connection each time, which a load balancer may give to another replica.
            connector=aiohttp.TCPConnector(force_close=True, limit=0),
            headers={"Authorization": f"Bearer {token_for('queries', self._settings)}"},
            timeout=_DIALLING,
        )
        async with session, asyncio.TaskGroup() as tasks:
            while True:
                self._match_owners_to_partitions()
                is_settled = time.monotonic() - interest.doubted_at > _SETTLING_SECONDS
                if is_settled and self._by_partition and all(self._by_partition):
                    interest.trust()
                else:
                    for url in self._settings.peers["match"]:
                        tasks.create_task(self._keep_link(session, url, on_records))
                await asyncio.sleep(_LOOK_SECONDS)

    async def _keep_link(
        self,
        session: aiohttp.ClientSession,
        url: str,
        on_records: Callable[[list[frames.Record]], Awaitable[None]],
    ) -> None:
        owner = Owner()

        async def hear(heard: list[ToGateway]) -> None:
            await on_records([frame for frame in heard if type(frame) is frames.Record])
            for frame in heard:
                if type(frame) is frames.Answer:
                    owner.settle(frame.number, frame)
                elif type(frame) is frames.Claim:
                    owner.partitions = frame.partitions
                    self._match_owners_to_partitions()

        # It is refused by a replica that has a link to this one already, or knows no links.
        with suppress(aiohttp.ClientError, OSError):
            async with session.ws_connect(
                url + PATH,
                params={"from": self._interest.address},
                heartbeat=HEARTBEAT_SECONDS,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
                max_msg_size=0,
            ) as socket:
                self._linked.append(owner)
                try:
                    await owner.link.run(socket, hear)
                except Exception:
                    log.exception("a link failed")
                finally:
                    self._linked.remove(owner)
                    self._match_owners_to_partitions()
                    owner.lose()

    def _match_owners_to_partitions(self) -> None:
        """One that two claim has no owner, since one of them hasn't heard of a rebalance yet."""
        claimants = (
            [owner for owner in self._linked if partition in owner.partitions]
            for partition in range(self._bus.partitions(COMMANDS))
        )
        by_partition = [owners[0] if len(owners) == 1 else None for owners in claimants]
        if by_partition == self._by_partition:
            return
        self._by_partition = by_partition
        self._interest.doubt()
        keys: dict[Owner | None, list[str]] = {owner: [] for owner in (None, *self._linked)}
        for key in self._interest.keys:
            keys[self.of(key)].append(key)
        for owner in self._linked:
            owner.link.send(frames.FollowOnly(keys[owner]))

    def _tell_owner(self, key: str, is_followed: bool) -> None:
        if owner := self.of(key):
            owner.link.send(frames.Follow(key) if is_followed else frames.Unfollow(key))
