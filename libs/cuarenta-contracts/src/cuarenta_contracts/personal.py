"""What match and season keep about one account, for its export."""

from typing import Final

from .base import Json, Model
from .queries import Matches, MatchesQuestion, PlayerQuestion, Query


class MatchesWithRecords(Matches):
    """`records` are by the match's id. A live match has none, since its cards are secret."""

    records: dict[str, Json]


class Sections(Model):
    """Lists of rows, each under its name in the export."""

    by_name: dict[str, list[Json]]


PERSONAL_MATCHES: Final = Query("match", "personal-matches", MatchesQuestion, MatchesWithRecords)
PERSONAL_TOURNAMENTS: Final = Query("match", "personal-tournaments", PlayerQuestion, Sections)
PERSONAL_RESULTS: Final = Query("season", "personal-results", PlayerQuestion, Sections)
