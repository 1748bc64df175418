"""One run on the production shape: a fault at a time, each mended before the next."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Final

from ...deployment import PARTITIONS
from ..between_people import moves_in, waits_in
from ..crowd import Crowd
from ..ledger import Violation
from ..topic import TopicCopy
from ..trial import PROMISED_SECONDS, Findings, check_refusals, judge, time_recovery, troubles_in
from .faults import FAULTS
from .site import Site

_PLAYING_OUT_SECONDS: Final = 240


async def run_trial(
    site: Site,
    crowd: Crowd,
    faults: Sequence[tuple[str, int]],
    timed: bool = True,
    say: Callable[[str], object] = print,
) -> Findings:
    """Unless it is `timed`, play need only go on at last."""
    findings, ledger, began = Findings(), crowd.ledger, time.time()
    async with crowd.playing(patience=_PLAYING_OUT_SECONDS):
        await time_recovery(ledger)
        for kind, turn in faults:
            fault, harmed_at = FAULTS[kind], ledger.clock()
            async with fault.harm(site, turn):
                recovery, stalled = await time_recovery(ledger)
                await asyncio.sleep(3)  # Some trouble shows only once the first plays are through.
            period = harmed_at, ledger.clock()
            await site.mend()
            stalled |= (await time_recovery(ledger))[1]
            waits = [each for each in ledger.waits if each.ended > harmed_at]
            wait = max((each.seconds for each in waits), default=0)
            for_rival = max((each.seconds for each in waits if each.has_rival), default=0)
            findings.faults[kind] += 1
            findings.recoveries.append(recovery)
            say(
                f"{findings.faults.total():4} {kind} {turn}: the longest wait was {wait:.1f} s"
                f" ({for_rival:.1f} s for a rival), and all matches went on in {recovery:.1f} s"
            )
            if fault.of_a_broker:
                people = waits_in(kind, period, waits, moves_in(site.services.data), PARTITIONS)
                say(f"     between people: {people}")
                findings.between_people.append(people)
                findings.violations += people.violations(timed)
            if stalled:
                ledger.report("goes on", f"after {kind}, these never did: {sorted(stalled)[:5]}")
            if timed and recovery > (fault.recovery or PROMISED_SECONDS):
                ledger.report("goes on", f"after {kind}, the last match took {recovery:.1f} s")
            if timed and fault.longest_wait and wait > fault.longest_wait:
                ledger.report("goes on", f"during {kind}, a player waited {wait:.1f} s")
        say("The faults are over. Playing the matches out.")

    check_refusals(crowd, findings, timed)
    await judge(site.services, crowd, began, findings, TopicCopy(site.services))
    findings.violations += [Violation("clean", each) for each in troubles_in(site.services)]
    return findings
