"""The gateways that are linked to this replica, and what each frame from them does."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Final, cast

from msgspec import Raw

from cuarenta_contracts import link as frames
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.commands import PlayerCommand
from cuarenta_contracts.link import ToGateway, ToMatch
from cuarenta_contracts.wire import MalformedError, decoder_of
from cuarenta_rules import Refusal
from cuarenta_runtime.links.link import Connection, Link
from cuarenta_runtime.logs import describe
from cuarenta_runtime.queries import blame

from ..commands.inbox import Inbox, Outcome, Received
from ..commands.outages import Outage
from ..ownership import Ownership
from .followers import Follower, Followers
from .reads import Reads

log = logging.getLogger(__name__)

# The gateway soon gives up on a read, and those of an outage must not pile up here.
_READ_SECONDS: Final = 8
_read_frames: Final = decoder_of(list[ToMatch])
_read_command: Final = decoder_of(cast("type[PlayerCommand]", PlayerCommand))


class Gateways:
    """Nothing of a gateway is kept once its link ends: it asks again for what it still wants."""

    def __init__(
        self, ownership: Ownership, inbox: Inbox, reads: Reads, followers: Followers
    ) -> None:
        self.have_come = False
        self._ownership, self._inbox = ownership, inbox
        self._reads, self._followers = reads, followers
        self._links: list[Link[ToGateway, ToMatch]] = []

    def announce_partitions(self) -> None:
        for link in self._links:
            link.send(self._ownership.claim())

    async def accept(self, connection: Connection) -> None:
        link = Link[ToGateway, ToMatch](connection, _read_frames)
        following: dict[int, Follower] = {}

        def hear(frame: ToMatch) -> None:
            match frame:
                case frames.Execute():
                    self._execute(frame, partial(_answer, link.send, frame.number))
                case frames.Read():
                    reading.create_task(self._read(frame, link.send))
                case frames.Follow():
                    following[frame.number] = self._followers.add(frame, link.send)
                case frames.Unfollow():
                    self._followers.remove(following.pop(frame.number))
                case frames.Heartbeat():
                    self._inbox.put(Received(frame))

        self.have_come = True
        link.send(self._ownership.claim())
        async with asyncio.TaskGroup() as reading:
            self._links.append(link)
            try:
                await link.run(hear)
            finally:
                self._links.remove(link)
                for follower in following.values():
                    self._followers.remove(follower)

    def _execute(self, frame: frames.Execute, tell: Callable[[Outcome], None]) -> None:
        try:
            self._inbox.put(Received(_read_command(frame.command), tell, frame.traceparent))
        except MalformedError as error:
            log.error("a gateway sent a malformed command", extra={"cause": str(error)})
            tell(error)

    async def _read(self, frame: frames.Read, send: Callable[[ToGateway], None]) -> None:
        try:
            async with asyncio.timeout(_READ_SECONDS):
                _, update = await self._reads.since(frame.match_id, frame.player, frame.after)
        except RefusedError as refusal:
            _answer(send, frame.number, Refusal(refusal.code, refusal.message))
        except Exception as error:
            if not isinstance(error, UnavailableError | TimeoutError):
                log.exception("a read failed", extra={"match_id": frame.match_id})
            _answer(send, frame.number, error)
        else:
            send(frames.Update(frame.number, update.events, update.view))


def _answer(send: Callable[[ToGateway], None], number: int, outcome: Outcome) -> None:
    match outcome:
        case Raw():
            send(frames.Update(number, [], outcome))
        case Outage():
            send(frames.Refused(number, outcome, outcome.cause))
        case Refusal():
            send(frames.Refused(number, outcome))
        case UnavailableError():
            send(frames.Unavailable(number, describe(outcome), blame("match", outcome.cause)))
        case Exception():
            send(frames.Unavailable(number, describe(outcome)))
