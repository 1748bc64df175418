"""What the lobby is made of: season's live tables, and match's listed tournaments.

The services give a player's id wherever a name belongs, and the gateway puts the name in its place.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta

from .base import Id, Instant, Model
from .queries import Nothing, Query
from .tournaments import Format, TournamentSummary, Username


class Waiting(Model):
    """A game for which somebody waits. Asking to play it with anybody joins them."""

    ruleset: str
    seats: int
    players: Annotated[int, Meta(description="How many wait")]


class LiveTable(Model):
    """A match that anybody may watch, by its `id`."""

    id: Id
    ruleset: str
    seats: int
    tournament: Annotated[Id | None, Meta(description="Null among strangers")]
    players: Annotated[list[str | None], Meta(description="Usernames by seat; null for a guest")]
    scores: Annotated[list[int], Meta(description="By side")]
    plays: Annotated[int, Meta(description="How many cards have been played")]
    dealt_at: Instant


class ListedTournament(TournamentSummary):
    """One that its organiser chose to list, and that is open or running."""

    organiser: Username
    format: Format
    ruleset: str
    seats: int
    entries: Annotated[int, Meta(description="The players, or pairs, that have not withdrawn")]
    takes_entries: bool
    round: Annotated[int, Meta(description="The latest that was paired; 0 before the start")]


class Lobby(Model):
    waiting: list[Waiting]
    tables: Annotated[list[LiveTable], Meta(description="The latest to be dealt come first")]
    tournaments: Annotated[list[ListedTournament], Meta(description="The newest come first")]
    unavailable: Annotated[
        list[Literal["tables"]], Meta(description="The lists that are empty because of an outage")
    ]


class LiveTablesQuestion(Model):
    """For the tables among strangers, and those of `tournaments`."""

    tournaments: list[Id]


class LiveTables(Model):
    tables: list[LiveTable]


class ListedTournaments(Model):
    tournaments: list[ListedTournament]


LIVE_TABLES: Final = Query("season", "live-tables", LiveTablesQuestion, LiveTables)
LISTED_TOURNAMENTS: Final = Query("match", "listed-tournaments", Nothing, ListedTournaments)
