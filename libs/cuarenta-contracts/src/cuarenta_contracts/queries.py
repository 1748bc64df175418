"""Reads: each is asked of the service that owns the data, and changes nothing."""

from dataclasses import dataclass
from typing import Annotated, Final, Generic, Literal, TypeVar, get_args

from msgspec import UNSET, Meta, UnsetType

from cuarenta_rules import AbandonReason

from .base import Encoded, Id, Instant, Json, Model, Occupant, OccupantKind
from .ladder import Rung
from .outcomes import Outcome
from .views import Status

Q = TypeVar("Q", bound=Model)
A = TypeVar("A", bound=Model)


@dataclass(frozen=True)
class Query(Generic[Q, A]):
    service: str
    name: str
    question: type[Q]
    answer: type[A]
    seconds: float = 4
    """How long one replica is given to answer, before another is asked."""


class Nothing(Model):
    pass


class Health(Model):
    """Whether each thing that a replica depends on is within reach, and the time by its clock."""

    dependencies: dict[str, bool]
    replica: str = ""
    clock: float = 0

    @property
    def well(self) -> bool:
        return all(self.dependencies.values())


def health_of(service: str) -> Query[Nothing, Health]:
    return Query(service, "health", Nothing, Health)


# Match


class MatchQuestion(Model):
    match_id: Id


class InviteQuestion(Model):
    invite: Id


class Leaver(Model):
    """A person whose seat a rival took over, after `play` of the match's plays."""

    seat: int
    player: Occupant
    play: int


class MatchOutline(Model):
    """For the gateway's eyes: it decides who may see what of this."""

    match_id: Id
    status: str
    seats: tuple[Occupant | None, ...]
    cut: bool
    kept: bool
    record: Annotated[Json | None, Meta(description="Null until the match is over")]
    reserved_for: Id | None = None
    ruleset: str = "temporada"
    host: int = 0
    held_for: tuple[Id | None, ...] = ()
    tally: tuple[int, ...] = ()
    leavers: tuple[Leaver, ...] = ()


class Listed(Model):
    """Of the matches asked about, those that exist. An `unused` one ended with a seat empty."""

    unused: list[Id]
    others: list[Id]


class MatchIds(Model):
    match_ids: list[Id]


class Limits(Model):
    """How long a player may let a turn stand, and how long an invite waits.

    Among strangers and in tournaments a turn lasts `turn_seconds`, and then uses up a reserve.
    """

    idle_seconds: float
    invite_seconds: float
    turn_seconds: float | None = None
    reserve_seconds: float | None = None
    away_seconds: Annotated[
        float | None, Meta(description="Until friends may hand a disconnected seat to a rival")
    ] = None


class PlayerQuestion(Model):
    player: Id


class MatchesQuestion(PlayerQuestion):
    limit: int
    status: Literal["live", "ended"] | None = None
    cursor: str | None = None


def _one_of(values: object) -> Meta:
    """For the API's description alone: the values are not checked."""
    return Meta(extra_json_schema={"enum": list(get_args(values))})


class LeaverSummary(Model):
    """A person who left a table of four, after `play` of its plays."""

    username: str | None
    kind: Annotated[str, _one_of(Literal["account", "guest"])]
    play: int


class SeatSummary(Model):
    """Match gives a person's id as `username`, and the gateway puts the name in its place."""

    username: str | None
    rival: Id | None
    kind: Annotated[str, _one_of(OccupantKind)] | None
    took_over_from: LeaverSummary | UnsetType = UNSET


class MatchSummary(Model):
    id: Id
    status: Annotated[str, _one_of(Status)]
    seat: int
    rival: Id | None
    opponent: str | None
    scores: tuple[int, ...] | None
    winner: int | None
    abandoned: int | None
    started_at: Instant
    ended_at: Instant | None
    kept: bool
    season_points: int | None
    outcome: Annotated[Outcome | None, Meta(description="Null while it is live for this reader")]
    absent: Annotated[
        tuple[int, ...], Meta(description="After a `no_show`, the seats that didn't come")
    ]
    reason: Annotated[
        Annotated[str, _one_of(AbandonReason)] | None,
        Meta(description="Why it was abandoned, if it was"),
    ] = None
    opponent_kind: Annotated[
        Annotated[str, _one_of(OccupantKind)] | None, Meta(description="Null if nobody sat down")
    ] = None
    ruleset: str = "temporada"
    seats: int = 2
    players: Annotated[
        list[SeatSummary] | None,
        Meta(description="By seat, at a table of four, where `rival` and `opponent` are null"),
    ] = None
    strangers: bool = False
    tournament: Id | None = None
    declined: Annotated[bool, Meta(description="It was a challenge, and was turned down")] = False


class Matches(Model):
    matches: list[MatchSummary]
    next: str | None


class PublicMatchesQuestion(PlayerQuestion):
    rated: Annotated[list[Id], Meta(description="The latest in its ratings' histories")]
    limit: int


class PublicResult(Model):
    """What one match added to its player's statistics. It doesn't say which match that was."""

    result: Literal["won", "lost", "abandoned"]
    rival: Annotated[Id | None, Meta(description="Null against a person, and at a table of four")]


class PublicMatches(Model):
    """An account's latest matches, newest first."""

    matches: Annotated[
        list[MatchSummary], Meta(description="The rated ones, and those of listed tournaments")
    ]
    results: Annotated[list[PublicResult], Meta(description="Of every kind of match")]


class RivalTally(Model):
    id: Id
    wins: int
    losses: int
    abandoned: int


class RivalTallies(Model):
    rivals: list[RivalTally]


class RivalsMet(Model):
    """Of the matches asked about, those against a rival at a table of two, with its id."""

    by_match: dict[str, Id]


class FeedQuestion(Model):
    after: Annotated[str, Meta(description="A cursor; empty for the beginning")] = ""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    types: Annotated[tuple[str, ...], Meta(description="Only events of these; empty for all")] = ()
    live_types: Annotated[
        tuple[str, ...],
        Meta(description="Or of these, in live matches among strangers and in tournaments"),
    ] = ()


class FeedPage(Model, omit_defaults=True):
    """Ask again after `next` until it equals `head`. A page on the way may be empty."""

    events: list[Encoded]
    next: str
    head: str
    unreadable: Annotated[list[Id], Meta(description="Damaged matches, whose events are left out")]
    live: Annotated[tuple[Id, ...], Meta(description="The matches that `live_types` were of")] = ()


class HeadQuestion(Model):
    cursors: list[str]


class FeedHead(Model):
    head: Annotated[str, Meta(description="The cursor after the last stored event")]
    unknown: Annotated[list[str], Meta(description="The cursors that the log has not given out")]


OUTLINE: Final = Query("match", "outline", MatchQuestion, MatchOutline)
INVITE: Final = Query("match", "invite", InviteQuestion, MatchOutline)
MATCHES: Final = Query("match", "matches", MatchesQuestion, Matches)
PUBLIC_MATCHES: Final = Query("match", "public-matches", PublicMatchesQuestion, PublicMatches)
TALLIES: Final = Query("match", "tallies", PlayerQuestion, RivalTallies)
RIVALS_MET: Final = Query("match", "rivals-met", MatchIds, RivalsMet)
LISTED: Final = Query("match", "listed", MatchIds, Listed)
OFFERS: Final = Query("match", "offers", PlayerQuestion, MatchIds)
LIMITS: Final = Query("match", "limits", Nothing, Limits)
FEED: Final = Query("match", "feed", FeedQuestion, FeedPage)
FEED_HEAD: Final = Query("match", "feed-head", HeadQuestion, FeedHead)


# Season


class SeasonSpan(Model):
    id: str
    starts_at: Instant
    ends_at: Instant


class Seasons(Model):
    seasons: list[SeasonSpan]


class PageQuestion(Model):
    season: str
    limit: int
    cursor: str | None = None


class RowQuestion(PlayerQuestion):
    season: str


class Row(Model):
    player: Id
    rank: int
    points: int
    wins: int
    losses: int
    abandoned: int
    played: int
    strongest_beaten: Rung | None


class Page(Model):
    season: SeasonSpan
    players: int
    rows: list[Row]
    next: str | None
    daily_limit: int | None = None


class OwnRow(Model):
    season: SeasonSpan
    row: Row | None


class DailyLimit(Model):
    """Both are null where every match counts."""

    limit: Annotated[int | None, Meta(description="The most matches that count in a day")]
    left: Annotated[int | None, Meta(description="How many more of this player's count today")]


class Statistics(Model):
    """Over an account's matches that it won, lost or abandoned. `awards` are its granted ones."""

    matches: int
    wins: int
    losses: int
    abandoned: Annotated[int, Meta(description="Matches that it left, or ran out of time in")]
    zapateros: Annotated[int, Meta(description="Wins that left the other side zapatero")]
    awards: dict[str, int]
    rivals: list[RivalTally]


class EarningsQuestion(PlayerQuestion):
    match_ids: list[Id]


class Earned(Model):
    points: int
    counted: bool
    reason: str | None = None


class Earnings(Model):
    """Of the matches asked about, the player's own that season has judged."""

    by_match: dict[str, Earned]


EARNINGS: Final = Query("season", "earnings", EarningsQuestion, Earnings)
SEASONS: Final = Query("season", "seasons", Nothing, Seasons)
STANDINGS: Final = Query("season", "standings", PageQuestion, Page)
OWN_ROW: Final = Query("season", "row", RowQuestion, OwnRow)
DAILY_LIMIT: Final = Query("season", "daily-limit", PlayerQuestion, DailyLimit)
STATISTICS: Final = Query("season", "statistics", PlayerQuestion, Statistics)


# Gateway


class Players(Model):
    players: list[Id]


EXISTING_ACCOUNTS: Final = Query("gateway", "existing-accounts", Players, Players)
BANNED_ACCOUNTS: Final = Query("gateway", "banned-accounts", Nothing, Players)


# Rivals


class Rival(Model):
    id: Id
    name: str
    level: int
    town: str
    line: Annotated[dict[str, str], Meta(description="By language: `es` and `en`")]
    style: str
    rating: Annotated[float | None, Meta(description="Elo, as measured in the arena")]


class Roster(Model):
    rivals: list[Rival]


class ReviewQuestion(Model):
    record: Json
    seat: int


class Review(Model):
    plays: list[Json]


ROSTER: Final = Query("ai-rivals", "roster", Nothing, Roster)
# A review may wait behind others. Two attempts fit in the 30 s that the clients allow a request.
REVIEW: Final = Query("ai-rivals", "review", ReviewQuestion, Review, seconds=14)
