"""How long a gateway gathers commands between two batches."""

import asyncio

import pytest

from cuarenta_gateway.live.gathering import Gathering
from tests.durability.simulation.clockwork import VirtualLoop


@pytest.mark.parametrize(("matches", "seconds"), [(0, 0), (1, 0), (50, 0.025), (10_000, 0.05)])
def test_the_first_command_leaves_at_once_and_the_next_ones_together(matches, seconds):
    async def story():
        gathering, loop = Gathering(lambda: False), asyncio.get_running_loop()

        for n in range(2 * matches):
            gathering.add(str(n // 2), lambda: None)
        await gathering.count_matches()
        await asyncio.sleep(1)
        left_at = []
        for _ in range(3):
            gathering.add("0", lambda: left_at.append(loop.time() - 1))
        await asyncio.sleep(1)
        return left_at

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        assert runner.run(story()) == pytest.approx([0, seconds, seconds])
