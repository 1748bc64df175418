"""The network between gateways and match: links that stall, and break with messages on the way."""

import asyncio
from contextlib import asynccontextmanager

from msgspec.json import decode

_UNNOTICED_SECONDS = 6  # The real link's pings take this long to find that it is dead.


class SteppedDialer:
    def __init__(self, process):
        self._process, self._world = process, process.world

    async def addresses(self):
        return [each.address for each in self._replicas()]

    @asynccontextmanager
    async def connect(self, address):
        await self._process.step("dial")
        owner = next((each for each in self._replicas() if each.address == address), None)
        if owner is None:
            raise ConnectionRefusedError
        wire = Wire(self._process, owner)
        self._world.wires.append(wire)
        accepting = owner.spawn(owner.service.accept_link(wire.ends[1]))
        accepting.add_done_callback(lambda _: wire.cut())
        try:
            yield wire.ends[0]
        finally:
            wire.cut()
            self._world.wires.remove(wire)

    def _replicas(self):
        return [each for each in self._world.replicas("match") if self._world.can_find(each)]


class Wire:
    def __init__(self, gateway, owner):
        self.world, self.owner, self.is_cut = gateway.world, owner, False
        self.ends = _End(self, gateway), _End(self, owner)

    def cut(self, silently=False):
        """Each end learns of a silent cut in its own time, and sends into nothing until then."""
        if not self.is_cut:
            self.is_cut = True
            for end in self.ends:
                delay = self.world.dice.uniform(0, _UNNOTICED_SECONDS if silently else 0.01)
                self.world.loop.call_later(delay, end.arrived.put_nowait, None)


class _End:
    def __init__(self, wire, process):
        self.arrived, self._wire, self._process = asyncio.Queue(), wire, process

    async def send(self, message):
        wire, world = self._wire, self._wire.world
        await self._process.step("send on a link")
        if world.happens("link cut silently", world.weather.cut / 3):
            wire.cut(silently=True)
        if world.happens("link cut", world.weather.cut) or any(map(world.cuts, decode(message))):
            wire.cut()
        if not wire.is_cut:
            wire.ends[wire.ends[0] is self].arrived.put_nowait(message)

    async def receive(self):
        if (message := await self.arrived.get()) is None:
            raise ConnectionResetError
        await self._process.step("receive on a link")
        return message
