"""What the services tell each other has happened."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from .base import Id, Instant, Json, Message, Model, Problem


class SeatUpdate(Model):
    """What one player may see: a run of events, and the view after the last of them."""

    player: Id
    events: list[Json]
    view: Json


class MatchUpdate(Message):
    """The answer to one command, sent only once it is stored. A refusal has no seats."""

    type: Literal["match_update"] = "match_update"
    match_id: Id
    command_id: Id
    refusal: Problem | None = None
    seats: tuple[SeatUpdate, ...] = ()


class Turn(Message):
    """A rival must play. It gets what a player in its seat would know, and nothing more."""

    type: Literal["turn"] = "turn"
    match_id: Id
    command_id: Id = Field(description="The command that led to this turn")
    rival: Id
    seq: int
    view: Json
    history: list[Json] = Field(description="The current deck's events, as this seat saw them")
    dice: str = Field(pattern="^[0-9a-f]{64}$", description="HMAC-SHA-256 of `seq` by the seed")


class MatchResult(Message):
    """An account's match against a rival has ended. Season scores `record` again."""

    type: Literal["match_result"] = "match_result"
    match_id: Id
    command_id: Id = Field(description="The command that ended the match, or had it sent again")
    player: Id
    seat: int
    rival: Id
    ended_at: Instant
    outcome: Literal["win", "loss", "abandoned"]
    scores: tuple[int, ...]
    record: Json


class TokensRevoked(Message):
    """Sockets opened with these tokens must close. `sessions` are hashes, never tokens."""

    type: Literal["tokens_revoked"] = "tokens_revoked"
    sessions: tuple[str, ...]


class AccountDeleted(Message):
    """Repeated until season answers with `account_forgotten`."""

    type: Literal["account_deleted"] = "account_deleted"
    player: Id


class AccountForgotten(Message):
    type: Literal["account_forgotten"] = "account_forgotten"
    player: Id


AccountNews: TypeAlias = Annotated[
    TokensRevoked | AccountDeleted | AccountForgotten, Field(discriminator="type")
]


class Presence(Message):
    """The seats of a friend match that are connected to one gateway. It lapses unless repeated."""

    type: Literal["presence"] = "presence"
    gateway: Id
    match_id: Id
    seats: tuple[int, ...]
    ask: bool = Field(False, description="Somebody watches: other gateways should say theirs")


class DeadLetter(Message):
    """A message that its reader could not use, set aside so that it blocks nothing."""

    type: Literal["dead_letter"] = "dead_letter"
    at: Instant
    topic: str
    partition: int
    offset: int
    reader: str
    reason: str
    payload: str = Field(description="Its first 64 KiB; bytes that aren't UTF-8 are escaped")
