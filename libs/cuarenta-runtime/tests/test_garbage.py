import asyncio
import gc
import logging
import signal
import sys
import weakref

import pytest

from cuarenta_runtime import garbage


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def quick_and_undone_afterwards(monkeypatch):
    monkeypatch.setattr(garbage, "_YOUNG_SECONDS", 0.001)
    thresholds = gc.get_threshold()
    yield
    gc.unfreeze()
    gc.set_threshold(*thresholds)


async def old_knot():
    """Garbage that was still in use when the young objects were scanned."""
    held = Knot()
    young = weakref.ref(Knot())
    while young():
        await asyncio.sleep(0.001)
    return weakref.ref(held)


async def until_freed(knot):
    async with asyncio.timeout(30):
        while knot():
            await asyncio.sleep(0.001)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGUSR1")
async def test_young_garbage_goes_by_itself_and_old_garbage_on_a_signal(caplog):
    caplog.set_level(logging.INFO)
    garbage.settle_memory()
    knot = await old_knot()
    await old_knot()
    assert knot() is not None

    signal.raise_signal(signal.SIGUSR1)
    await until_freed(knot)
    assert caplog.records[-1].objects >= 2


async def test_old_garbage_is_collected_again_and_again(monkeypatch):
    monkeypatch.setattr(garbage, "_FULL_SECONDS", 0.05)
    garbage.settle_memory()
    for _ in range(2):
        await until_freed(knot := await old_knot())
        assert knot() is None
