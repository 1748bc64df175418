"""What is asked of the match service. One match's commands share a partition, and so an order."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from .base import Id, Instant, Message, Occupant


class MatchCommand(Message):
    """A command that may add events to a match. Its `id` is how a repeat is known."""

    id: Id
    match_id: Id
    deadline: Instant | None = Field(
        None, description="Past this, its sender has given up: it is dropped unless already stored"
    )
    keyed: bool = Field(False, description="Remember a refusal too, for an Idempotency-Key")


class StartMatch(MatchCommand):
    """Against a `rival`, or waiting for whoever brings `invite`, or for `reserved_for`."""

    type: Literal["start_match"] = "start_match"
    player: Occupant
    rival: Id | None = None
    invite: Id | None = None
    reserved_for: Id | None = None
    cut: bool = False


class JoinMatch(MatchCommand):
    type: Literal["join_match"] = "join_match"
    player: Occupant


class CutDeck(MatchCommand):
    type: Literal["cut_deck"] = "cut_deck"
    player: Occupant
    text: str


class PlayCard(MatchCommand):
    """`seq` is that of the view which the player or rival acted on."""

    type: Literal["play_card"] = "play_card"
    player: Occupant
    card: str
    take: tuple[str, ...] | None = None
    seq: int


class AbandonMatch(MatchCommand):
    type: Literal["abandon_match"] = "abandon_match"
    player: Occupant


class WakeMatch(MatchCommand):
    """The match has stood at `seq` too long: time its player out, or repeat what was lost."""

    type: Literal["wake_match"] = "wake_match"
    seq: int


class ConfirmResult(Message):
    """Season has stored this match's result, which is then no longer pending."""

    type: Literal["confirm_result"] = "confirm_result"
    match_id: Id


class Heartbeat(Message):
    """A gateway could take plays at `at`. A gap in these restarts a partition's idle clocks."""

    type: Literal["heartbeat"] = "heartbeat"
    at: Instant


PlayerCommand: TypeAlias = StartMatch | JoinMatch | CutDeck | PlayCard | AbandonMatch
Command: TypeAlias = Annotated[
    PlayerCommand | WakeMatch | ConfirmResult | Heartbeat, Field(discriminator="type")
]
