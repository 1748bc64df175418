"""How long a gateway gathers commands between two batches."""

import asyncio

import pytest

from cuarenta_gateway.live.gathering import Gathering
from tests.durability.simulation.clockwork import VirtualLoop


@pytest.mark.parametrize(
    ("followed", "seconds"), [(0, 0), (24, 0), (50, 0.002), (1000, 0.04), (10_000, 0.06)]
)
def test_the_first_command_leaves_at_once_and_the_next_ones_together(followed, seconds):
    async def story():
        gathering, loop = Gathering(lambda: followed), asyncio.get_running_loop()

        async def leave():
            await gathering.next_batch()
            return loop.time()

        return await asyncio.gather(leave(), leave(), leave())

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        assert runner.run(story()) == pytest.approx([0, seconds, seconds])
