"""How long a gateway gathers commands between two batches."""

import asyncio

import pytest

from cuarenta_gateway.live.gathering import Gathering
from tests.durability.simulation.clockwork import VirtualLoop


@pytest.mark.parametrize(
    ("followed", "seconds"), [(0, 0), (9, 0), (50, 0.005), (400, 0.04), (10_000, 0.06)]
)
def test_the_first_command_leaves_at_once_and_the_next_ones_together(followed, seconds):
    async def story():
        gathering, loop = Gathering(lambda: followed), asyncio.get_running_loop()

        left_at = []
        for _ in range(3):
            gathering.add(lambda: left_at.append(loop.time()))
        await asyncio.sleep(1)
        return left_at

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        assert runner.run(story()) == pytest.approx([0, seconds, seconds])
