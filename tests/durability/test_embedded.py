"""The embedded mode keeps the same promise, though its bus dies with it."""

import asyncio
import signal
import time

from bench.chaos.crowd import Crowd
from bench.chaos.trial import Findings, judge, time_recovery

from .conftest import PATIENT, Deployment


async def test_kill_9_under_load_loses_nothing(start_platform):
    platform = start_platform("embedded", env=PATIENT)
    crowd = Crowd(platform.urls, tables=5, seed=2, pace=0.1, tournaments=1)
    findings, began = Findings(), time.time()
    async with crowd.playing(patience=120):
        for _ in range(2):
            assert (await time_recovery(crowd.ledger))[1] == set()
            await asyncio.to_thread(platform.restart, signal.SIGKILL)
    await judge(Deployment(platform.data), crowd, began, findings)
    assert findings.violations == []
    assert all(findings.counts.values()) and "tournaments" in findings.counts
