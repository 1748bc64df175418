"""The trace context that waits in the log for the relay changes none of a commit's events."""

from msgspec import json

from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import StartMatch
from cuarenta_match.domain.decisions import decide
from cuarenta_match.log import codec

TRACEPARENT = f"00-{'1' * 32}-{'2' * 16}-01"
START = StartMatch(id="start", match_id="m", player=Occupant("traceparent", "account"), rival="r")
EVENTS = decide(None, START, lambda: "40")


def test_only_a_sampled_commit_has_it_and_its_events_are_the_same():
    plain, traced = (
        json.encode(codec.encode(EVENTS, each)).decode() for each in (None, TRACEPARENT)
    )
    assert (codec.traceparent_in(plain), codec.traceparent_in(traced)) == (None, TRACEPARENT)
    assert codec.decode(codec.FORMAT, traced) == EVENTS
