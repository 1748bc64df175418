"""From a stored event to its public form."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

from msgspec import UNSET, Struct, UnsetType

from cuarenta_contracts.base import Json, Occupant
from cuarenta_contracts.events import SOURCE, to_milliseconds

from ..domain.match import Match
from ..domain.records import players_of, record_of
from .shown import Shown


class PublicEvent(Struct, frozen=True, kw_only=True):
    """A CloudEvent to be sent. On the topic its `cursor` is a header instead."""

    specversion: str = "1.0"
    id: str
    source: str = SOURCE
    type: str
    subject: str
    time: str
    datacontenttype: str = "application/json"
    data: Json
    cursor: str | UnsetType = UNSET


def public_event(
    subject: str,
    seq: int,
    at: float,
    cursor: str,
    shown: Shown,
    seats: Sequence[Occupant | None],
    revealed: Json | None = None,
) -> PublicEvent:
    """The event as a spectator sees it, with the id of its seat's player."""
    data = {"seq": seq, **shown.fields}
    if seats and "seat" in data and (player := seats[data["seat"]]):
        data["player"] = player.id
    if revealed:
        data |= revealed
    return PublicEvent(
        id=f"{subject}:{seq}",
        type=shown.type,
        subject=subject,
        time=_time(at),
        data=data,
        cursor=cursor,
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
