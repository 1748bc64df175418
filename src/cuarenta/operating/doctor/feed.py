"""The doctor's look at the feed's readers: the relay, and each projection."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy.exc import DBAPIError

from cuarenta_contracts.base import UnavailableError
from cuarenta_match.operations import first_stored_after, published_up_to

from ...console import CommandError
from ..projections import season_projectors
from ..target import Target
from .findings import Finding, warning

LONGEST_LAG_SECONDS = 60


class Lag(NamedTuple):
    """`seconds` is the age of the oldest commit that the reader has yet to get, or 0."""

    reader: str
    service: str
    seconds: float


async def lags(target: Target) -> list[Lag]:
    async with target.database("match") as log, season_projectors(target) as projectors:
        places = {("the relay", "match"): await published_up_to(log)}
        for name, projector in projectors.items():
            places[f"the {name}", "season"] = await projector.checkpoint()
        found = []
        for (reader, service), place in places.items():
            oldest = await first_stored_after(log, place)
            found.append(Lag(reader, service, max(0, time.time() - oldest) if oldest else 0))
    return found


async def check_feed(target: Target) -> AsyncIterator[Finding]:
    # The databases' own checks say what is wrong with those.
    with suppress(CommandError, UnavailableError, DBAPIError):
        for reader, service, seconds in await lags(target):
            if seconds > LONGEST_LAG_SECONDS:
                remedy = f"Read {service}'s log. The events wait in the log, so none is lost."
                yield warning(reader, f"{seconds:.0f} s behind the log", remedy)
