"""What clients get. docs/api.md explains the fields."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from cuarenta_contracts import events
from cuarenta_contracts.events import Play
from cuarenta_contracts.facts import Verdict
from cuarenta_contracts.views import Status

from .unions import Award, Event, Fact, StepEvent, StepPlay

Instant: TypeAlias = Annotated[float, Field(description="Seconds since 1970, UTC", ge=0, lt=1e11)]
Rows: TypeAlias = list[dict[str, object]]


class Answer(BaseModel):
    """It passes on any further field that the other service gives."""

    model_config = ConfigDict(extra="allow")


class Token(Answer):
    token: str
    expires_at: Instant


class RecoveryCode(Answer):
    recovery_code: str


class AccountToken(Token, RecoveryCode):
    pass


class Profile(Answer):
    username: str | None
    guest: bool
    has_recovery_code: bool
    bot: bool


class Privacy(Answer):
    contact: Annotated[str | None, Field(description="The operator's; null if none is set")]
    token_seconds: float
    guest_token_seconds: float


class Export(Answer):
    """docs/accounts.md explains the sections."""

    exported_at: Instant
    account: dict[str, object]
    tokens: Rows
    challenges: Rows
    tournaments: Rows
    standings: Rows
    results: Rows
    daily_limit_verdicts: Rows
    statistics: Rows
    awards: Rows
    ratings: Rows
    rating_history: Rows
    live_tables: Rows
    puzzle_answers: Rows
    matches: Rows


class Events(Answer):
    events: list[Event]


class Leaver(Answer):
    """A person who left a table of four, after `play` of its plays."""

    username: str | None
    kind: Literal["account", "guest"]
    play: int


class Awaited(Answer):
    """The person for whom a rematch or a challenge holds a free seat. A guest has no `username`."""

    username: str | None


class Player(Answer):
    """`username`, `rival` and `kind` are null for a free seat."""

    username: str | None
    rival: str | None
    kind: Literal["account", "guest", "rival"] | None
    took_over_from: Leaver | SkipJsonSchema[None] = Field(None, exclude_if=lambda who: not who)
    held_for: Awaited | SkipJsonSchema[None] = Field(None, exclude_if=lambda who: not who)


class Players(Answer):
    players: list[Player]


class Record(events.Record):
    """The decks and plays of a whole match. docs/records.md explains the fields."""

    players: list[Player]


class Weighed(Answer):
    chance: float
    loss: float
    verdict: Verdict
    facts: list[Fact]


class ReviewedChoice(Weighed):
    """A legal play of a slip's turn, as it would have been reviewed."""

    card: str
    take: list[str]
    events: Annotated[list[StepEvent], Field(description="The play, and its own award")]
    line: list[list[StepEvent]] | SkipJsonSchema[None] = Field(
        None, description="In a last deal at two seats: the events of each play to its end"
    )


class ReviewedPlay(Weighed):
    play: int
    best: Play
    choices: list[ReviewedChoice] | SkipJsonSchema[None] = Field(None, description="For a slip")


class Review(Answer):
    plays: list[ReviewedPlay]


class Position(Answer):
    status: Status
    scores: list[int]
    table: list[str]
    awards: list[Award]


class Step(Position):
    """A position, with the play, the awards and the events that led to it."""

    play: StepPlay | None
    events: list[StepEvent]
    hands: list[list[str]]
    last: str | None
    piles: list[int]
    stock: int
    turn: int | None
    dealer: int | None
    muerte_subita: bool
    legal: list[Play]


class Replay(Position):
    winner: int | None
    zapatero: bool
    abandoned: int | None
    steps: list[Step]


class Invite(Answer):
    host: str | None
    open: bool
    match: str | None
    ruleset: str
    seats: int
    players: list[Player | None] = Field(description="By seat; null for a free one")
    challenge: bool = Field(
        False, exclude_if=lambda it: not it, description="Only if it is for one account alone"
    )
    invitee: str | SkipJsonSchema[None] = Field(
        None, exclude_if=lambda it: not it, description="That account, told only to it and the host"
    )


class OwnInvite(Answer):
    code: str
    host: str | None = Field(description="A username; null for a guest")
    ruleset: str


class Invites(Answer):
    invites: list[OwnInvite]


class ChallengeSetting(Answer):
    enabled: bool


class Rematch(Answer):
    offered_by: int | None
    status: Status | None
    offer: Literal["yours", "theirs"] | None
    begun: bool
    left_out: bool = Field(
        False, exclude_if=lambda it: not it, description="Only if a rival has the caller's seat"
    )


class BeatenRival(Answer):
    id: str
    name: str
    level: int


class Row(Answer):
    rank: int
    username: str
    points: int
    wins: int
    losses: int
    abandoned: int
    played: int
    bot: bool
    strongest_beaten: BeatenRival | None = Field(
        description="The rival of the highest level among the wins that this row counts"
    )


class Standings(Answer):
    season: str
    starts_at: Instant
    ends_at: Instant
    players: int
    rows: list[Row]
    next: str | None
    daily_limit: int | None


class OwnRow(Answer):
    season: str
    row: Row | None


class RatingRow(Answer):
    username: str
    rating: int
    provisional: bool
    played: int
    bot: bool


class Ratings(Answer):
    rows: list[RatingRow]
    next: str | None


class Result(Answer):
    points: int
    counted: bool
    reason: str | None


class Ready(Answer):
    ready: bool
