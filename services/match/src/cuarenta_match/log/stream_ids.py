"""The log's two kinds of stream. A match's id is its stream's, and a tournament's has a prefix."""

from typing import Final

from cuarenta_eventsourcing.tables import commits

TOURNAMENT_PREFIX: Final = "tournament-"

OF_A_TOURNAMENT: Final = commits.c.stream_id.startswith(TOURNAMENT_PREFIX)
OF_A_MATCH: Final = ~OF_A_TOURNAMENT
