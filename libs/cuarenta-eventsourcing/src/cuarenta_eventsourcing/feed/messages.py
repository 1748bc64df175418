"""An event on the topic, with the two headers by which a reader finds its place and any gap."""

from collections.abc import Container, Iterable, Mapping
from operator import attrgetter
from typing import Final

from msgspec import Struct

from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.events import Event, read_event
from cuarenta_contracts.wire import MalformedError, decoder_of
from cuarenta_runtime.bus import Headers
from cuarenta_runtime.tracing.batch import as_headers

from .cursor import Cursor


class FeedMessage(Struct, frozen=True):
    """No event lies between `previous` and `cursor`. `event` is `None` if it isn't wanted."""

    previous: Cursor
    cursor: Cursor
    event: Event | None


class _Envelope(Struct):
    type: str


_read_envelope: Final = decoder_of(_Envelope)

# The CloudEvents binding for Kafka: this header says that the value is a whole event, in JSON.
_CONTENT_TYPE: Final = ("content-type", b"application/cloudevents+json; charset=UTF-8")


def headers_for(previous: str, cursor: str, traceparent: str | None = None) -> Headers:
    places = [("cursor", cursor.encode()), ("previous", previous.encode())]
    headers = [_CONTENT_TYPE, *places]
    if traceparent:
        headers += as_headers(traceparent)
    return headers


def incoming(wanted: Container[str], value: bytes, headers: Mapping[str, str]) -> FeedMessage:
    """Only events of the `wanted` types are decoded: most readers pass over most events."""
    event = read_event(value) if _read_envelope(value).type in wanted else None
    try:
        previous, cursor = headers["previous"], headers["cursor"]
        return FeedMessage(Cursor.parse(previous), Cursor.parse(cursor), event)
    except (KeyError, RefusedError):
        raise MalformedError("headers: expected a cursor in `previous` and in `cursor`") from None


def in_order(messages: Iterable[FeedMessage]) -> list[FeedMessage]:
    """In the log's order, which Kafka keeps only within a partition.

    A message with no event is merged into the one that directly follows, so few are left.
    """
    ordered: list[FeedMessage] = []
    for message in sorted(messages, key=attrgetter("cursor")):
        if ordered and ordered[-1].event is None and ordered[-1].cursor == message.previous:
            message = FeedMessage(ordered.pop().previous, message.cursor, message.event)
        ordered.append(message)
    return ordered
