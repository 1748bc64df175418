"""What is asked of the match service. Players' commands come on links, and others' on a topic."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from .base import Id, Instant, Message, Occupant


class MatchCommand(Message, kw_only=True):
    """A command that may add events to a match. Its `id` is how a repeat is known."""

    id: Id
    match_id: Id
    aliases: Annotated[
        tuple[Id, ...],
        Meta(description="Its ids by the gateway's old secrets"),
    ] = ()
    deadline: Annotated[
        Instant | None,
        Meta(description="Past this, its sender has given up: it is dropped unless already stored"),
    ] = None
    keyed: Annotated[bool, Meta(description="Remember a refusal too, for an Idempotency-Key")] = (
        False
    )


class StartMatch(MatchCommand, tag="start_match"):
    """Against a `rival`, or waiting for whoever brings `invite`, or for `reserved_for`.

    With both of those it is a challenge: only `reserved_for` may take the invite.
    """

    player: Occupant
    rival: Id | None = None
    invite: Id | None = None
    reserved_for: Id | None = None
    cut: bool = False
    ruleset: str = "temporada"
    seats: int = 2
    rivals: Annotated[
        tuple[Id | None, ...], Meta(description="By seat, in place of `rival`: those that sit down")
    ] = ()
    held_for: Annotated[
        tuple[Id | None, ...],
        Meta(description="By seat, in a rematch that keeps the seats: the people, the sender too"),
    ] = ()
    tally: Annotated[
        tuple[int, ...], Meta(description="By side, in such a rematch: the matches won so far")
    ] = ()


class JoinMatch(MatchCommand, tag="join_match"):
    """It must name the match's `ruleset`. With no `seat`, it takes the lowest that is free."""

    player: Occupant
    ruleset: str = "temporada"
    seat: int | None = None


class DeclineInvite(MatchCommand, tag="decline_invite"):
    """The player turns down a challenge to them. Having no seat, they get a spectator's view."""

    player: Occupant


class SeatPlayers(MatchCommand, tag="seat_players"):
    """Seats people who were paired by somebody else, and starts the match if there is none yet.

    They take the lowest free seats, in order. Without a `tournament` they are strangers.
    Seconds that are null are the platform's own.
    """

    players: Annotated[tuple[Occupant, ...], Meta(min_length=1, max_length=4)]
    ruleset: str
    seats: int
    cut: bool = False
    tournament: Id | None = None
    turn_seconds: float | None = None
    reserve_seconds: float | None = None
    arrival_seconds: float | None = None

    @property
    def player(self) -> Occupant:
        """The one whose seat answers the command."""
        return self.players[0]


class SeatRival(MatchCommand, tag="seat_rival"):
    """The host gives a free seat to a rival. With no `seat`, it is the lowest."""

    player: Occupant
    rival: Id
    seat: int | None = None


class ChangeSeat(MatchCommand, tag="change_seat"):
    """The player moves to `seat`, at a friends' table that still waits."""

    player: Occupant
    seat: int


class RemoveRival(MatchCommand, tag="remove_rival"):
    """The host frees a rival's `seat`, at a table that still waits."""

    player: Occupant
    seat: int


class HandOverSeat(MatchCommand, tag="hand_over_seat"):
    """The player asks that a rival play on in `seat`, whose person has lost their connection."""

    player: Occupant
    seat: int


class TurnUp(MatchCommand, tag="turn_up"):
    """A player whom somebody else has seated has come to the table."""

    player: Occupant


class CutDeck(MatchCommand, tag="cut_deck"):
    player: Occupant
    text: str


class PlayCard(MatchCommand, tag="play_card"):
    """`seq` is that of the view which the player or rival acted on."""

    player: Occupant
    card: str
    seq: int
    take: tuple[str, ...] | None = None


class AbandonMatch(MatchCommand, tag="abandon_match"):
    """`only_if_waiting` cancels an invite or a search, and is refused once the match is binding."""

    player: Occupant
    only_if_waiting: bool = False
    reason: Literal["left", "expired"] = "left"


class NoteSignUp(MatchCommand, tag="note_sign_up"):
    """`player` sat down as a guest, and has made an account since."""

    player: Occupant


class VoidMatch(MatchCommand, tag="void_match"):
    """Ends a live match for nobody: it is in no table, and moves no rating."""


class RuleOnMatch(MatchCommand, tag="rule_on_match"):
    """An organiser's ruling ends a live match, for the side `winner` or for nobody."""

    winner: Literal[0, 1] | None


class SetClock(MatchCommand, tag="set_clock"):
    """An organiser stops a live match's clock, or starts it again."""

    paused: bool


class WakeMatch(MatchCommand, tag="wake_match"):
    """The match has stood at `seq` too long: time its player out, or repeat what was lost."""

    seq: int
    again: Annotated[bool, Meta(description="An earlier waking at this `seq` changed nothing")] = (
        False
    )


Seating: TypeAlias = StartMatch | JoinMatch
SeatCommand: TypeAlias = ChangeSeat | RemoveRival | HandOverSeat
PlayerCommand: TypeAlias = (
    Seating
    | DeclineInvite
    | SeatPlayers
    | SeatRival
    | SeatCommand
    | TurnUp
    | CutDeck
    | PlayCard
    | AbandonMatch
    | NoteSignUp
)
Intervention: TypeAlias = VoidMatch | RuleOnMatch | SetClock
"""A command from outside the match. It has no player, and no view as its answer."""
Command: TypeAlias = PlayerCommand | Intervention | WakeMatch
