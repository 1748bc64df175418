import asyncio
import shutil
from contextlib import suppress

import pytest

from cuarenta.ports import LOOPBACK, url_of
from cuarenta_client import Client
from tests.support.installing import ROOT
from tests.support.platform_fixtures import embedded

from .node import PACKAGE, front_end, install, pack

__all__ = ["embedded"]


class Wire:
    """A relay to the platform that can break a connection just before or just after a message."""

    def __init__(self, port):
        self.url, self.breaks = None, 0
        self._port, self._mark, self._arrives = port, None, False

    def break_at(self, mark=b"", *, arrives):
        """The next message that holds `mark` is lost, or else it `arrives` and its answer is."""
        self._mark, self._arrives = mark, arrives

    async def relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection(LOOPBACK, self._port)
        deaf = False

        async def upstream():
            nonlocal deaf
            while data := await from_client.read(65536):
                if self._mark is not None and self._mark in data:
                    self._mark, self.breaks, deaf = None, self.breaks + 1, True
                    if not self._arrives:
                        return
                to_server.write(data)

        async def downstream():
            while (data := await from_server.read(65536)) and not deaf:
                to_client.write(data)

        both = [asyncio.create_task(upstream()), asyncio.create_task(downstream())]
        with suppress(asyncio.CancelledError):
            await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        for task in both:
            task.cancel()
        await asyncio.gather(*both, return_exceptions=True)
        to_client.close()
        to_server.close()


@pytest.fixture(scope="package")
def project(tmp_path_factory):
    """A front end's folder, with the package that `npm pack` makes installed in it."""
    folder = front_end(tmp_path_factory.mktemp("front_end"))
    install(pack(PACKAGE, folder), folder)
    shutil.copy(ROOT / "examples/terminal.mjs", folder)
    return folder


@pytest.fixture
async def wire(embedded):
    wire = Wire(embedded.port)
    server = await asyncio.start_server(wire.relay, LOOPBACK, 0)
    wire.url = url_of(LOOPBACK, server.sockets[0].getsockname()[1])
    yield wire
    server.close()


@pytest.fixture
async def guest(wire):
    async with Client(wire.url) as client:
        await client.guest()
        yield client
