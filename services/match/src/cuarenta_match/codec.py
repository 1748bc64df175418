"""Events as they are stored: a JSON list, each under its `type`, in a numbered format."""

from collections.abc import Iterable
from typing import Any, Final, get_args

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from .events import Event

FORMAT: Final = 1

_READERS: Final[dict[str, TypeAdapter[Any]]] = {
    kind.type: TypeAdapter(kind) for kind in get_args(Event)
}


class UnreadableError(Exception):
    """Stored events that this release can't use. The text never quotes them: they hold secrets."""


def stored_form(event: Event) -> dict[str, Any]:
    return {"type": event.type, **{name: getattr(event, name) for name in event.__match_args__}}


def encode(events: Iterable[Event]) -> str:
    return to_json([stored_form(event) for event in events]).decode()


def decode(format: int, text: str) -> tuple[Event, ...]:
    """A later format adds a step here that lifts the earlier one; stored rows never change."""
    if format != FORMAT:
        raise UnreadableError(f"format {format} is newer than this release")
    try:
        return tuple(_READERS[event["type"]].validate_python(event) for event in from_json(text))
    except ValidationError as error:
        raise UnreadableError(f"a {error.title} event is malformed") from None
    except (ValueError, TypeError, KeyError):
        raise UnreadableError("not a JSON list of known events") from None
