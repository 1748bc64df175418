"""What the services tell each other has happened."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from .base import Encoded, Id, Instant, Json, Message, Model


class SeatUpdate(Model):
    """What one player may see: a run of events, and the view after the last of them."""

    player: Id
    events: list[Encoded]
    view: Encoded


class Turn(Message, tag="turn"):
    """A rival must play. It gets what a player in its seat would know, and nothing more."""

    match_id: Id
    command_id: Annotated[Id, Meta(description="The command that led to this turn")]
    rival: Id
    seq: int
    view: Json
    history: Annotated[
        list[Json], Meta(description="The current deal's events, as this seat saw them")
    ]
    dice: Annotated[
        str, Meta(pattern="^[0-9a-f]{64}$", description="HMAC-SHA-256 of `seq` by the seed")
    ]
    earlier: Annotated[
        str,
        Meta(
            description="The deck's plays before `history`, each its card and what that took",
            examples=["2C,5S,7H 2C 5S"],
        ),
    ] = ""


class TokensRevoked(Message, tag="tokens_revoked"):
    """Sockets opened with these tokens must close. `sessions` are hashes, never tokens."""

    sessions: tuple[str, ...]


class AccountDeleted(Message, tag="account_deleted"):
    """Repeated until season answers with `account_forgotten`."""

    player: Id


class AccountForgotten(Message, tag="account_forgotten"):
    player: Id


AccountNews: TypeAlias = TokensRevoked | AccountDeleted | AccountForgotten


class DeadLetter(Message, tag="dead_letter"):
    """A message that its reader could not use, set aside so that it blocks nothing."""

    at: Instant
    topic: str
    partition: int
    offset: int
    reader: str
    reason: str
    payload: Annotated[
        str, Meta(description="Its first 64 KiB; bytes that aren't UTF-8 are escaped")
    ]
