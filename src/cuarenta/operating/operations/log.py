"""Reading one stream of the log."""

import logging

from cuarenta_contracts.base import Json, RefusedError
from cuarenta_match.operations import stored_events

from ..target import Target

log = logging.getLogger(__name__)

_HIDDEN_WHILE_LIVE = ("seed", "invite", "hands", "stock", "unreadable")


async def match_events(
    target: Target, match_id: str, reveal: bool = False
) -> tuple[list[Json], bool]:
    """The events as they are stored, and whether the seed and the cards are hidden in them."""
    async with target.database("match") as database:
        stored, has_ended = await stored_events(database, match_id)
    if not stored:
        raise RefusedError(
            "not_found", f"there is no match {match_id!r}. A guest's is deleted soon after it ends."
        )
    if has_ended:
        return stored, False
    if reveal:
        log.info("live cards shown", extra={"match_id": match_id, "seq": stored[-1]["seq"]})
        return stored, False
    return [
        event | {key: "hidden" for key in _HIDDEN_WHILE_LIVE if event.get(key)} for event in stored
    ], True
