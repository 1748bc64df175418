"""A tournament's events hold no secret and no name, so the feed shows them as they are stored."""

from typing import Any, Final

from msgspec import MsgspecError, Raw, json

from ..log.codec import NewerFormatError, UnreadableError
from ..log.stream_ids import TOURNAMENT_PREFIX
from ..tournaments.streams import FORMAT
from .public import PublicEvent, _time

_read_events: Final = json.Decoder(list[dict[str, Any]]).decode


def cloud_event(subject: str, at: float, data: dict[str, Any]) -> PublicEvent:
    id, type = f"{subject}:{data['seq']}", "cuarenta." + data["type"]
    return PublicEvent(
        id=id, type=type, subject=subject, time=_time(at), data=Raw(json.encode(data))
    )


def is_a_tournaments(stream_id: str) -> bool:
    return stream_id.startswith(TOURNAMENT_PREFIX)


def tournament_events(
    stream_id: str, first_seq: int, format: int, at: float, text: str
) -> list[tuple[str, PublicEvent]]:
    """Those of one commit, each with its type."""
    if format != FORMAT:
        raise NewerFormatError(f"format {format} is newer than this release")
    subject = stream_id.removeprefix(TOURNAMENT_PREFIX)
    try:
        return [
            (event["type"], cloud_event(subject, at, {"seq": seq, **event}))
            for seq, event in enumerate(_read_events(text), first_seq)
        ]
    except (MsgspecError, KeyError, TypeError):
        raise UnreadableError("not a JSON list of events") from None
