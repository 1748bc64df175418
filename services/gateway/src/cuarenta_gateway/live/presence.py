"""Which seats of a friend match are connected, here or to another gateway."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final, TypeAlias

from cuarenta_contracts.announcements import Presence
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.topics import PRESENCE
from cuarenta_runtime.bus import Bus, Delivery, Outgoing
from cuarenta_runtime.service import Clock

REPEAT_SECONDS: Final = 10
_LAPSE_SECONDS: Final = 25

Watcher: TypeAlias = Callable[[list[bool]], None]


@dataclass(slots=True)
class _Room:
    """`elsewhere` has each other gateway's seats, and when they were heard of."""

    size: int
    seats: list[int] = field(default_factory=list)
    watchers: dict[Watcher, list[bool] | None] = field(default_factory=dict)
    elsewhere: dict[str, tuple[tuple[int, ...], float]] = field(default_factory=dict)


class Rooms:
    """A match's seats are announced only while somebody watches, so bots cost nothing."""

    def __init__(self, bus: Bus, clock: Clock) -> None:
        self._bus, self._clock, self._id = bus, clock, secrets.token_hex(8)
        self._rooms: dict[str, _Room] = {}
        self._sending: set[asyncio.Task[None]] = set()
        self._watched_elsewhere: dict[str, float] = {}

    def enter(self, match_id: str, seat: int, watcher: Watcher | None, size: int) -> None:
        """`size` is the match's number of seats. Each call needs a `leave` of its own."""
        room = self._rooms.setdefault(match_id, _Room(size))
        room.seats.append(seat)
        if watcher:
            room.watchers[watcher] = None
        self._announce([match_id])
        self._tell(room)

    def leave(self, match_id: str, seat: int, watcher: Watcher) -> None:
        room = self._rooms[match_id]
        room.seats.remove(seat)
        self._announce([match_id])
        room.watchers.pop(watcher, None)
        if not room.seats:
            del self._rooms[match_id]
        self._tell(room)

    async def hear(self, batch: list[Delivery[Presence]]) -> None:
        for news, _ in batch:
            if news.gateway == self._id:
                continue
            first = news.ask and news.match_id not in self._watched_elsewhere
            if news.ask:
                self._watched_elsewhere[news.match_id] = self._clock()
            if room := self._rooms.get(news.match_id):
                grew = len(news.seats) > len(room.elsewhere.get(news.gateway, ((), 0))[0])
                room.elsewhere[news.gateway] = (news.seats, self._clock())
                if first or (news.ask and grew):
                    self._announce([news.match_id])
                self._tell(room)

    async def repeat(self) -> None:
        lapsed = self._clock() - _LAPSE_SECONDS
        self._watched_elsewhere = {
            m: at for m, at in self._watched_elsewhere.items() if at > lapsed
        }
        self._announce(list(self._rooms))
        for room in [room for room in self._rooms.values() if room.elsewhere]:
            room.elsewhere = {
                id: heard for id, heard in room.elsewhere.items() if heard[1] > lapsed
            }
            self._tell(room)

    def _tell(self, room: _Room) -> None:
        seats = {*room.seats, *(seat for seats, _ in room.elsewhere.values() for seat in seats)}
        connected = [seat in seats for seat in range(room.size)]
        for watcher, shown in room.watchers.items():
            if shown != connected:
                room.watchers[watcher] = connected
                watcher(connected)

    def _announce(self, match_ids: list[str]) -> None:
        messages = []
        for id in match_ids:
            room = self._rooms[id]
            if room.watchers or id in self._watched_elsewhere:
                seats, ask = tuple(sorted(room.seats)), bool(room.watchers)
                news = Presence(gateway=self._id, match_id=id, seats=seats, ask=ask)
                messages.append(Outgoing(PRESENCE, id, news))
        if messages:
            sending = asyncio.create_task(self._publish(messages))
            self._sending.add(sending)
            sending.add_done_callback(self._sending.discard)

    async def _publish(self, messages: list[Outgoing]) -> None:
        with suppress(UnavailableError):  # It is repeated.
            await self._bus.publish(messages)
