"""What the gateway asks of match's tournaments, and how it is told them.

Match gives a player's id wherever a name belongs, and the gateway puts the name in its place.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from .base import Id, Instant, Model
from .queries import Nothing, PlayerQuestion, Players, Query

Format: TypeAlias = Literal["knockout", "swiss"]
TournamentStatus: TypeAlias = Literal["open", "running", "finished", "cancelled"]
DecidedBy: TypeAlias = Literal["play", "forfeit", "organiser"]
Username: TypeAlias = Annotated[
    str | None, Meta(description="Null for a deleted or banned account")
]


class Terms(Model):
    """`seats` are those at a table. A Swiss with no `rounds` has as many as a knockout would."""

    format: Format
    ruleset: str
    seats: int
    best_of: int = 1
    rounds: int | None = None
    cut: bool = False


class _Action(Model, tag_field="type"):
    pass


class Create(_Action, tag="create"):
    name: str
    terms: Terms


class Enter(_Action, tag="enter"):
    partner: Id | None = None


class Withdraw(_Action, tag="withdraw"):
    pass


class Remove(_Action, tag="remove"):
    entry: int


class Start(_Action, tag="start"):
    pass


class Settle(_Action, tag="settle"):
    match: Id
    winner: Annotated[Literal[0, 1], Meta(description="A side")]


class Cancel(_Action, tag="cancel"):
    pass


Action: TypeAlias = Create | Enter | Withdraw | Remove | Start | Settle | Cancel


class TournamentCommand(Model):
    """It travels as a query does, since its sender waits. Its `id` is how a repeat is known."""

    id: Id
    tournament: Id
    player: Id
    action: Action
    # Its ids by the gateway's other secrets, while the secret is being changed.
    aliases: tuple[Id, ...] = ()


class TournamentTable(Model):
    """One match. `table` counts within the round, and `game` within a best of three, from 1."""

    round: int
    table: int
    game: int
    match: Id
    players: Annotated[list[Username], Meta(description="By seat")]
    winner: Annotated[int | None, Meta(description="A side; null until it is decided")]
    decided_by: DecidedBy | None


class TournamentPairing(Model):
    """Two entries that meet in a round, by side. One that meets null has a bye."""

    round: int
    table: int
    entries: list[int | None]
    wins: list[int]
    winner: Annotated[int | None, Meta(description="An entry; null until it is decided")]


class TournamentStanding(Model):
    """`points` are the rounds won, byes included. The tie-breaks are null in a knockout."""

    rank: int
    entry: Annotated[int, Meta(description="The entry's number, which never changes")]
    players: list[Username]
    points: int
    losses: int
    buchholz: int | None
    sonneborn_berger: int | None
    withdrawn: bool


class PartnerProposal(Model):
    """It becomes an entry when `partner` names `player` in turn."""

    player: Username
    partner: Username


class TournamentSummary(Model):
    id: Id
    name: Annotated[str | None, Meta(description="The organiser's text; null if it was removed")]
    status: TournamentStatus
    created_at: Instant


class Tournament(TournamentSummary):
    """While it is open, `standings` lists the entries. docs/tournaments.md explains the rest."""

    seq: Annotated[int, Meta(description="It rises with every change")]
    organiser: Username
    format: Format
    ruleset: str
    seats: int
    best_of: int
    cut: bool
    rounds: Annotated[int | None, Meta(description="It may be null until the start")]
    round: Annotated[int, Meta(description="The latest that was paired; 0 before the start")]
    tables: list[TournamentTable]
    pairings: list[TournamentPairing]
    standings: list[TournamentStanding]
    proposals: list[PartnerProposal]


class Tournaments(Model):
    tournaments: list[TournamentSummary]


class TournamentQuestion(Model):
    tournament: Id
    known_seq: int = 0


class TournamentNews(Model):
    """`changed` is null if the tournament is still at the `known_seq`."""

    changed: Tournament | None


class EntrantsQuestion(Model):
    """For the next page of the accounts that unfinished tournaments need, in order of their ids."""

    after: str = ""


class Entrants(Players):
    """`next` is the `after` of the next page, or null on the last."""

    next: str | None


COMMAND_TOURNAMENT: Final = Query("match", "tournament-command", TournamentCommand, Tournament)
TOURNAMENT: Final = Query("match", "tournament", TournamentQuestion, TournamentNews)
OWN_TOURNAMENTS: Final = Query("match", "own-tournaments", PlayerQuestion, Tournaments)
ENTRANTS: Final = Query("match", "entrants", EntrantsQuestion, Entrants)
EXPEL: Final = Query("match", "expel-entrants", Players, Nothing)
