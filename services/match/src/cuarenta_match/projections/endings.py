"""What each match's last public event reveals, kept so that no reader has to replay the match."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from msgspec import DecodeError, Raw, json
from sqlalchemy import select

from cuarenta_contracts.base import Json
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.prepared import Prepared

from .tables import endings

# The values stay encoded, since a record is long and is only passed on.
_read: Final = json.Decoder(dict[str, Raw]).decode


class Endings:
    def __init__(self, database: Database) -> None:
        some = select(endings).where(database.among(endings.c.match_id, "ids"))
        self._some = Prepared(database, some)

    async def of(self, match_ids: Sequence[str]) -> dict[str, Json]:
        """A match whose row is missing or damaged is left out."""
        found: dict[str, Json] = {}
        for some in chunks(match_ids):
            for match_id, revealed in await self._some.rows(ids=some):
                with suppress(DecodeError):
                    found[match_id] = dict(_read(revealed))
        return found
