"""Events as they are stored: a JSON list, each under its `type`, in a numbered format."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final, get_args

from msgspec import MsgspecError, ValidationError, convert, json

from cuarenta_rules import RULESETS
from cuarenta_runtime.tracing.batch import TRACEPARENT

from ..domain.events import Event, MatchStarted

FORMAT: Final = 1
LONGEST_COMMON: Final = 200  # A play and its award fit, and a deal does not.

_KINDS: Final[dict[str, type[Event]]] = {kind.type: kind for kind in get_args(Event)}


class UnreadableError(Exception):
    """Stored events that this release can't use. The text never quotes them: they hold secrets."""


class NewerFormatError(UnreadableError):
    """They may be sound, and a later release will read them."""


def stored_form(event: Event) -> dict[str, Any]:
    return {"type": event.type, **{name: getattr(event, name) for name in event.__match_args__}}


def encode(events: Iterable[Event], traceparent: str | None = None) -> list[dict[str, Any]]:
    """A sampled command's trace context goes beside its first event's fields, for the relay.

    The relay may be another replica, and runs later. Every release's `decode` passes over the key.
    """
    stored = [stored_form(event) for event in events]
    if traceparent:
        stored[0][TRACEPARENT] = traceparent
    return stored


def traceparent_in(text: str) -> str | None:
    """Of events that `decode` has accepted."""
    if TRACEPARENT not in text:
        return None
    found = json.decode(text)[0].get(TRACEPARENT)
    return found if isinstance(found, str) else None


def decode(format: int, text: str) -> tuple[Event, ...]:
    """A later format adds a step here that lifts the earlier one; stored rows never change."""
    if format != FORMAT:
        raise NewerFormatError(f"format {format} is newer than this release")
    return _read_common(text) if len(text) <= LONGEST_COMMON else _read_all(text)


def _read_all(text: str) -> tuple[Event, ...]:
    try:
        return tuple([_read(stored) for stored in json.decode(text)])
    except (MsgspecError, TypeError, KeyError):
        raise UnreadableError("not a JSON list of known events") from None


# The same few thousand plays make up most of every match's log.
_read_common: Final = lru_cache(8192)(_read_all)


def _read(stored: dict[str, Any]) -> Event:
    kind = _KINDS[stored["type"]]
    try:
        event: Event = convert(stored, kind)
    except ValidationError:
        raise UnreadableError(f"a {kind.__name__} event is malformed") from None
    if kind is MatchStarted and stored["ruleset"] not in RULESETS:
        raise NewerFormatError("its ruleset is newer than this release")
    return event
