"""From a stored event to its public form."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

from msgspec import UNSET, Raw, Struct, UnsetType

from cuarenta_contracts.base import Json, Occupant
from cuarenta_contracts.events import SOURCE, TYPE_PREFIX, to_milliseconds
from cuarenta_contracts.wire import encode

from ..domain.events import event_for
from ..domain.match import Commit, Match
from ..domain.records import players_of, record_of


class PublicEvent(Struct, frozen=True, kw_only=True):
    """A CloudEvent to be sent. A page has thousands, which take far less memory once encoded."""

    specversion: str = "1.0"
    id: str
    source: str = SOURCE
    type: str
    subject: str
    time: str
    datacontenttype: str = "application/json"
    data: Raw
    cursor: str | UnsetType = UNSET


def public_event(
    match_id: str,
    commit: Commit,
    seq: int,
    seats: Sequence[Occupant | None],
    revealed: Json | None = None,
) -> PublicEvent:
    """The commit's event at `seq`, as a spectator sees it, with the id of its seat's player."""
    event = commit.events[seq - commit.seq]
    data = event_for(event, None, seq)
    if "seat" in data and (player := seats[data["seat"]]):
        data["player"] = player.id
    if revealed:
        data |= revealed
    return PublicEvent(
        id=f"{match_id}:{seq}",
        type=TYPE_PREFIX + event.type,
        subject=match_id,
        time=_time(commit.at),
        data=Raw(encode(data)),
    )


@lru_cache(64)  # The commits of one batch share their time.
def _time(at: float) -> str:
    return to_milliseconds(datetime.fromtimestamp(at, UTC))


def revealed_at_the_end(match: Match) -> Json:
    """A match that isn't kept stays its players' own, so the feed never shows its hands."""
    assert match.ending
    revealed: Json = {"cause": match.ending.cause}
    if not match.kept:
        return revealed
    results = [match.ending.result_of(seat) for seat in range(len(match.seats))]
    revealed |= {"results": results, "record": record_of(match), "players": players_of(match)}
    # Said again here, so that a reader of endings needn't remember how each match began.
    paired = {"strangers": match.start.strangers, "tournament": match.start.tournament}
    return revealed | {name: value for name, value in paired.items() if value}
