"""`cuarenta audit`: the log against the rules, and the season's table against the log."""

from argparse import Namespace
from collections import Counter

from cuarenta_match.operations import every_match, faults_in
from cuarenta_season.standings import audit
from cuarenta_season.standings.projection import Standings

from ..progress import feed_progress
from .log import walk
from .projections import only_in_season, season_projectors
from .target import Target, operate

_REBUILD = "`cuarenta season rebuild` mends the table from the log."
_KEEP = (
    "Don't rebuild the table: it is all that is left of what is lost. Put the lost data back, or"
    " restore a backup; `cuarenta doctor` tells more."
)


def run(args: Namespace) -> int:
    return operate(_audit, args)


async def _audit(target: Target) -> int:
    matches, faults = 0, Counter[str]()

    def report(where: str, fault: str) -> None:
        faults[where] += 1
        print(f"{where}: {fault}", flush=True)

    async with target.database("match") as database:
        async for logs in walk(every_match(database), "Auditing the log"):
            matches += len(logs)
            for match_id, fault in (await faults_in(database, logs)).items():
                report("log", f"match {match_id}: {fault}")
    async with season_projectors(target) as projectors:
        for lack in await only_in_season(target):
            report("lost", lack)
        with feed_progress("Auditing the table") as show:
            async for fault in audit.faults(projectors[Standings.name], show):
                report("table", fault)
    print(f"{matches} matches audited: {faults['log']} faults in the log,", end=" ")
    advice = _KEEP if faults["lost"] else _REBUILD if faults["table"] else ""
    print(f"{faults['table']} in the table. {advice}".strip())
    return int(faults.total() > 0)
