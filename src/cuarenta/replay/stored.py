"""A record from a match's stored events, by the match service's own `evolve`."""

import json
from collections.abc import Sequence

from cuarenta_contracts.base import Json
from cuarenta_match.domain.records import find_fault, players_of, record_so_far
from cuarenta_match.log import codec
from cuarenta_match.log.streams import Log
from cuarenta_rules import RecordError


def record_from(events: Sequence[Json]) -> Json:
    """`events` are what `cuarenta events` printed, for one match, which may be live."""
    if any(event.get("seed") == "hidden" for event in events):
        cause = "the match was still being played, so its cards are hidden"
        raise RecordError("bad_record", f"{cause}: print them with `cuarenta events --reveal`")
    log = Log()
    for due, event in enumerate(events, 1):
        if event["seq"] != due:
            found = f"{event['seq']!a:.20}"
            raise RecordError("bad_record", f"seq {due} is missing, and {found} is in its place")
        log.replay(("", due, codec.FORMAT, "", 0, json.dumps([event])))
    if log.match is None:
        raise RecordError("bad_record", str(log.fault))
    match = log.match
    if fault := find_fault(match, log.commits):
        stop = "" if match.over else f"the events stop at seq {match.seq}, before the end, and "
        raise RecordError("bad_record", stop + fault)
    if not match.over and match.game.dealer is None:
        raise RecordError("bad_record", "the match has not been dealt yet")
    return record_so_far(match).to_json() | {"players": players_of(match)}
