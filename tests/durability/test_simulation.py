"""Seeds of the simulation. CUARENTA_TEST_SEEDS=FIRST:END runs others, or more."""

import os
from collections import Counter

import pytest

from bench.chaos.checker import read_log

from .simulation import run_seed

SEEDS = range(*map(int, os.environ.get("CUARENTA_TEST_SEEDS", "0:200").split(":")))


@pytest.mark.timeout(4 * len(SEEDS) + 300)
def test_no_seed_breaks_the_promise(stage):
    mishaps = Counter()

    async def story(world):
        violations = await run_seed(world)
        mishaps.update(world.mishaps)
        return violations

    for seed in SEEDS:
        try:
            assert stage.run(story, seed) == []
        except Exception as error:
            error.add_note(f"To repeat it alone: CUARENTA_TEST_SEEDS={seed}:{seed + 1}")
            raise

    if len(SEEDS) >= 200:
        assert {name for name, times in mishaps.items() if times} >= {
            *("lost", "late", "repeated", "stall", "failure", "wipe", "rewind", "rebalance"),
            *(f"crash of match at {step}" for step in ("commit", "committed", "send on a link")),
            *(f"crash of match at {step}" for step in ("publish events", "events published")),
            *(f"crash of season at {step}" for step in ("commit", "committed", "commit offsets")),
            "crash of ai-rivals at publish commands",
            "crash of gateway at receive on a link",
            *("link cut", "link cut silently", "replica cut off from Kafka"),
            "table of four",
            *("tournament", "paused", "round_begun", "corrected", "entered_late"),
        }


def test_a_seed_decides_the_whole_run(stage):
    async def story(world):
        await run_seed(world)
        log = await read_log(world.databases["match"])
        return [history.commits for history in log.values()], world.mishaps

    first, other, again = (stage.run(story, seed) for seed in (3, 4, 3))
    assert first == again != other
