"""What anybody may see of a stored commit, as far as the commit alone can tell."""

from functools import lru_cache
from typing import Any, Final

from msgspec import MsgspecError, Struct, json

import cuarenta_rules as rules
from cuarenta_contracts.base import Json
from cuarenta_contracts.events import TYPE_PREFIX

from ..domain.events import Event, LastEvent, ReserveUsed
from ..log import codec
from ..tournaments import streams

_LEAVES_SEATS_ALONE: Final = rules.Event | ReserveUsed
_read_objects: Final = json.Decoder(list[dict[str, Any]]).decode


class Shown(Struct, frozen=True):
    """An event's public type and fields. The rest says what else its public form takes.

    It `needs_seats` if its match must be looked up, and `reseats` if it may change who sits there.
    """

    type: str
    fields: Json
    needs_seats: bool = False
    reseats: bool = False
    is_last: bool = False


def show(event: Event) -> Shown:
    fields, is_last = rules.event_for(event, None), isinstance(event, LastEvent)
    return Shown(
        TYPE_PREFIX + event.type,
        fields,
        # Most readers want only endings, and most endings name no seat.
        needs_seats=not is_last or "seat" in fields,
        reseats=not isinstance(event, _LEAVES_SEATS_ALONE),
        is_last=is_last,
    )


def of_a_match(format: int, text: str) -> list[Shown]:
    """It raises as `codec.decode` does."""
    return (_of_a_common if len(text) <= codec.LONGEST_COMMON else _of_any)(format, text)


def _of_any(format: int, text: str) -> list[Shown]:
    return [show(event) for event in codec.decode(format, text)]


_of_a_common: Final = lru_cache(8192)(_of_any)


def of_a_tournament(format: int, text: str) -> list[Shown]:
    """Its events hold no secret and no name, so they are shown as they are stored."""
    if format != streams.FORMAT:
        raise codec.NewerFormatError(f"format {format} is newer than this release")
    try:
        return [Shown(TYPE_PREFIX + event["type"], event) for event in _read_objects(text)]
    except (MsgspecError, KeyError, TypeError):
        raise codec.UnreadableError("not a JSON list of events") from None
