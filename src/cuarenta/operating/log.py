"""`cuarenta events` and `cuarenta export`: reading the match service's log."""

import json
import sys
from argparse import Namespace
from collections.abc import AsyncIterator

from cuarenta_match.domain.records import players_of, record_of
from cuarenta_match.log.streams import Log
from cuarenta_match.operations import Matches, kept_matches

from ..console import say
from ..progress import progress
from .operations.log import match_events
from .target import Target, operate, perform


def events(args: Namespace) -> int:
    return perform(lambda target: _events(target, args.match.strip(), args.reveal), args)


def export(args: Namespace) -> int:
    return operate(lambda target: _export(target, args.since), args)


async def walk(matches: Matches, task: str) -> AsyncIterator[dict[str, Log]]:
    """A page at a time, with a bar that shows how far it has got."""
    with progress(task, await matches.count()) as bar:
        async for logs in matches.logs():
            yield logs
            bar.update(len(logs))


async def _events(target: Target, match_id: str, reveal: bool) -> int:
    stored, hides_cards = await match_events(target, match_id, reveal)
    for event in stored:
        print(json.dumps(event))
    if hides_cards:
        say("The match is live, so its seed and cards are hidden. --reveal shows them.")
    return 0


async def _export(target: Target, since: float) -> int:
    written = unreadable = 0
    async with target.database("match") as database:
        async for logs in walk(kept_matches(database, since), "Exporting"):
            for match_id, log in logs.items():
                if (match := log.match) is None or not match.over:
                    unreadable += 1
                    say(f"{match_id} is left out: {log.fault or 'its log has no end'}")
                    continue
                about = {
                    "id": match_id,
                    "ended_at": match.changed_at,
                    "rival": match.rival,
                    "players": players_of(match),
                }
                line = json.dumps(about | record_of(match), separators=(",", ":"))
                sys.stdout.write(line + "\n")
                written += 1
    say(f"{written} records exported.")
    return int(unreadable > 0)
