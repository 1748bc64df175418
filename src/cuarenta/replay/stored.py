"""A record from a match's stored events, by the match service's own `evolve`."""

import json
from collections.abc import Sequence

from cuarenta_contracts.base import Json
from cuarenta_match.domain.records import find_fault, players_of, record_of
from cuarenta_match.log import codec
from cuarenta_match.log.streams import Log
from cuarenta_rules import RecordError


def record_from(events: Sequence[Json]) -> Json:
    """`events` are what `cuarenta events` printed, for one match."""
    if any(event.get("seed") == "hidden" for event in events):
        raise RecordError("bad_record", "the match was still being played")
    log = Log()
    for due, event in enumerate(events, 1):
        if event["seq"] != due:
            found = f"{event['seq']!a:.20}"
            raise RecordError("bad_record", f"seq {due} is missing, and {found} is in its place")
        log.replay(("", due, codec.FORMAT, "", 0, json.dumps([event])))
    if log.match is None:
        raise RecordError("bad_record", str(log.fault))
    if not log.match.over:
        raise RecordError("bad_record", f"the events stop at seq {log.match.seq}, before the end")
    if fault := find_fault(log.match, log.commits):
        raise RecordError("bad_record", fault)
    return record_of(log.match) | {"players": players_of(log.match)}
