"""The ways in which a node is lost, and the longest that each may keep players waiting."""

import asyncio
import random
import signal
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from itertools import count, islice
from typing import Final, NamedTuple, TypeAlias

from ...deployment import REPLICAS, SERVICES
from ..trial import IDLE_SECONDS
from .site import Site

Harm: TypeAlias = Callable[[Site, int], AbstractAsyncContextManager[None]]
"""Given a number by which to choose its target. Play must go on inside the block."""


class Fault(NamedTuple):
    """`longest_wait` bounds every play; `recovery` counts from the start of the harm's block."""

    harm: Harm
    longest_wait: float | None = None
    recovery: float | None = None
    of_a_broker: bool = False


@asynccontextmanager
async def _stop_broker(site: Site, turn: int) -> AsyncIterator[None]:
    await site.end(site.brokers[turn % 3], signal.SIGTERM)
    yield


@asynccontextmanager
async def _kill_broker(site: Site, turn: int) -> AsyncIterator[None]:
    await site.end(site.brokers[turn % 3])
    yield


@asynccontextmanager
async def _freeze_broker(site: Site, turn: int) -> AsyncIterator[None]:
    site.send(site.brokers[turn % 3], signal.SIGSTOP)
    yield
    site.send(site.brokers[turn % 3], signal.SIGCONT)


@asynccontextmanager
async def _cut_broker_off(site: Site, turn: int) -> AsyncIterator[None]:
    with site.node_of[site.brokers[turn % 3]].cut_off():
        yield


@asynccontextmanager
async def _fill_brokers_disk(site: Site, turn: int) -> AsyncIterator[None]:
    with site.node_of[site.brokers[turn % 3]].disk_full():
        await asyncio.sleep(5)  # Until its files need another page.
        yield


@asynccontextmanager
async def _kill_primary(site: Site, _: int) -> AsyncIterator[None]:
    await site.end(site.primary)
    await asyncio.sleep(_NOTICING_SECONDS)
    await site.fail_over()
    yield
    await site.replace_standby()


@asynccontextmanager
async def _cut_primary_off(site: Site, _: int) -> AsyncIterator[None]:
    with site.node_of[site.primary].cut_off():
        await asyncio.sleep(_NOTICING_SECONDS)
        await site.fail_over()
        yield
        await site.replace_standby()


@asynccontextmanager
async def _lose_standby_then_primary(site: Site, _: int) -> AsyncIterator[None]:
    """The worst order: commits wait for a standby that never gets them, and is then promoted."""
    with site.node_of[site.standby].cut_off():
        await asyncio.sleep(IDLE_SECONDS + 1)
        await site.end(site.primary)
    await site.fail_over()
    yield
    await site.replace_standby()


@asynccontextmanager
async def _fill_primarys_disk(site: Site, _: int) -> AsyncIterator[None]:
    with site.node_of[site.primary].disk_full():
        await asyncio.sleep(IDLE_SECONDS + 1)
    await site.mend_databases()
    yield


def _shift_clock(there: signal.Signals, back: signal.Signals) -> Harm:
    @asynccontextmanager
    async def shift(site: Site, turn: int) -> AsyncIterator[None]:
        process = await site.services.process(f"{SERVICES[turn % len(SERVICES)]}-{turn % REPLICAS}")
        process.send_signal(there)
        await asyncio.sleep(IDLE_SECONDS + 5)
        said = (await site.services.operate("doctor")).stdout
        process.send_signal(back)
        if f":{process.pid} is " not in said:
            raise RuntimeError(f"the doctor didn't name the wrong clock:\n{said}")
        yield

    return shift


_NOTICING_SECONDS: Final = 5
FAULTS: Final = {
    "stop-broker": Fault(_stop_broker, longest_wait=3, of_a_broker=True),
    "kill-broker": Fault(_kill_broker, longest_wait=20, of_a_broker=True),
    "freeze-broker": Fault(_freeze_broker, longest_wait=20, of_a_broker=True),
    "cut-broker": Fault(_cut_broker_off, longest_wait=20, of_a_broker=True),
    "fill-broker": Fault(_fill_brokers_disk, of_a_broker=True),
    "kill-primary": Fault(_kill_primary, recovery=15),
    "cut-primary": Fault(_cut_primary_off, recovery=15),
    "cut-standby": Fault(_lose_standby_then_primary, recovery=15),
    "fill-primary": Fault(_fill_primarys_disk),
    "clock-ahead": Fault(_shift_clock(signal.SIGRTMIN, signal.SIGRTMAX)),
    "clock-behind": Fault(_shift_clock(signal.SIGRTMAX, signal.SIGRTMIN)),
}


def schedule(seed: int, faults: int, kinds: list[str]) -> list[tuple[str, int]]:
    """Rounds of every kind in a shuffled order. Each round takes the next target of each."""
    dice = random.Random(seed)

    def rounds() -> Iterator[tuple[str, int]]:
        for turn in count():
            yield from ((kind, turn) for kind in dice.sample(kinds, len(kinds)))

    return list(islice(rounds(), faults))
