"""What the gateway asks of match's tournaments, and how it is told them.

Match gives a player's id wherever a name belongs, and the gateway puts the name in its place.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, field

from .base import Id, Instant, Model
from .queries import Nothing, PlayerQuestion, Players, Query

Format: TypeAlias = Literal["knockout", "swiss"]
TournamentStatus: TypeAlias = Literal["open", "running", "finished", "cancelled"]
DecidedBy: TypeAlias = Literal["play", "forfeit", "organiser"]
TieBreaks: TypeAlias = Literal["opponents_met", "fide_2023"]
Lapse: TypeAlias = Literal["partner_taken", "entries_closed"]
ActType: TypeAlias = Literal[
    "started",
    "round_begun",
    "round_recalled",
    "paused",
    "resumed",
    "settled",
    "corrected",
    "removed",
    "readmitted",
    "substitute_asked",
    "substituted",
    "entered_late",
    "cancelled",
]
Username: TypeAlias = Annotated[
    str | None, Meta(description="Null for a deleted or banned account")
]


class Terms(Model):
    """`seats` are those at a table. A Swiss with no `rounds` has as many as a knockout would.

    If it is `manual`, each round after the first waits for the organiser. Seconds that are null are
    the platform's own.
    """

    format: Format
    ruleset: str
    seats: int
    best_of: int = 1
    rounds: int | None = None
    cut: bool = False
    manual: bool = False
    listed: bool = False
    turn_seconds: float | None = None
    reserve_seconds: float | None = None
    arrival_seconds: float | None = None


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
    winner: Annotated[Literal[0, 1] | None, Meta(description="A side, or null for nobody")]
    correct: bool = False


class BeginRound(_Action, tag="begin_round"):
    pass


class Pause(_Action, tag="pause"):
    match: Id | None = None


class Resume(_Action, tag="resume"):
    match: Id | None = None


class Substitute(_Action, tag="substitute"):
    entry: int
    out: Id
    newcomer: Id


class Readmit(_Action, tag="readmit"):
    entry: int


class Cancel(_Action, tag="cancel"):
    pass


Action: TypeAlias = (
    Create
    | Enter
    | Withdraw
    | Remove
    | Readmit
    | Substitute
    | Start
    | BeginRound
    | Pause
    | Resume
    | Settle
    | Cancel
)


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
    absent: Annotated[
        list[int], Meta(description="The seats that have yet to turn up, or that never did")
    ]
    paused: bool
    wins: Annotated[list[int], Meta(description="By side, the score of its series as it is now")]
    correctable: Annotated[bool, Meta(description="Whether its result can still be changed")]


class TournamentPairing(Model):
    """Two entries that meet in a round, by side. One that meets null has a bye."""

    round: int
    table: int
    entries: list[int | None]
    wins: list[int]
    winner: Annotated[int | None, Meta(description="An entry; null until it is decided")]
    decided: Annotated[bool, Meta(description="With no `winner`, nobody won it")]
    paused: bool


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
    state: Literal["in", "withdrew", "removed", "account_gone"]


class PartnerProposal(Model):
    """It becomes an entry when `partner` names `player` in turn."""

    player: Username
    partner: Username


class LapsedProposal(PartnerProposal):
    """It can no longer become an entry."""

    reason: Lapse


class Substitution(Model):
    """`newcomer` takes the place of `out` by entering."""

    entry: int
    out: Username
    newcomer: Username = field(name="in")


class RemovedEntry(Model):
    """Its players can't enter again until the organiser readmits it."""

    entry: int
    players: list[Username]


class TournamentAct(Model):
    """Something that the organiser did, or that changed an entry once the tournament had begun."""

    at: Instant
    type: ActType
    round: Annotated[int, Meta(description="The round that it bears on; 0 before the first")]
    table: Annotated[int | None, Meta(description="Null unless it is about one table")]
    entry: Annotated[int | None, Meta(description="The entry concerned, or that a ruling favours")]
    players: Annotated[
        list[Username], Meta(description="That entry's; of a substitution, who goes and who comes")
    ]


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
    manual: bool
    listed: bool
    turn_seconds: float | None
    reserve_seconds: float | None
    arrival_seconds: float | None
    tie_breaks: Annotated[TieBreaks | None, Meta(description="Null until the start")]
    waiting: Annotated[
        bool, Meta(description="Whether it waits for the organiser to begin a round")
    ]
    waiting_reason: Literal["manual", "nobody_came"] | None
    paused: Annotated[bool, Meta(description="Whether the organiser has paused all of it")]
    takes_entries: bool
    ended_early: Literal["too_few_entries", "no_pairing"] | None
    correctable_until: Annotated[
        Instant | None, Meta(description="Once it has finished, when its results become final")
    ]
    champions: Annotated[list[int], Meta(description="Entries; a finished one may have none")]
    lapsed_proposals: list[LapsedProposal]
    substitutions: list[Substitution]
    removed: list[RemovedEntry]
    acts: Annotated[list[TournamentAct], Meta(description="Oldest first")]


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
