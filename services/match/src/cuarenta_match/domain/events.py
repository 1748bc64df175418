"""A match's events: the game's own, and those of sitting down to it.

After a change, `make specs` generates the feed's models and the clients' types again.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias, TypedDict

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant
from cuarenta_rules.visibility import BaseEvent, Public


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A turn's time, and each seat's reserve for the turns that take longer.

    The players have `arrival_seconds` to turn up once every seat is taken. A match that 1.x began
    has none, and is dealt at once.
    """

    turn_seconds: float
    reserve_seconds: float
    arrival_seconds: float | None = None


class StartSummary(TypedDict):
    commitment: str
    strangers: bool


@dataclass(frozen=True, slots=True)
class MatchStarted(BaseEvent):
    """Always the first. `rival` is null unless one was named for a table of two.

    Seat 1 goes to that rival, or the seats wait for `invite` or `reserved_for`. A rematch that
    keeps the seats has its people by seat in `held_for`, the host among them, and each side's wins
    so far in `tally`. A challenge has an `invite` that is `reserved_for` one account. Strangers and
    a tournament's players have a `time_control`.
    """

    type: ClassVar[str] = "match_started"
    ruleset: Public[str]
    seed: str
    host: Occupant
    rival: Public[str | None]
    invite: str | None
    reserved_for: str | None
    cut: Public[bool]
    seats: Public[int] = 2
    held_for: tuple[str | None, ...] = ()
    tally: tuple[int, ...] = ()
    tournament: Public[str | None] = None
    time_control: TimeControl | None = None

    @property
    def strangers(self) -> bool:
        return self.time_control is not None and self.tournament is None

    def summary_for(self, seat: int | None) -> StartSummary:
        return {"commitment": rules.Shuffle(self.seed).commitment, "strangers": self.strangers}


@dataclass(frozen=True, slots=True)
class PlayerJoined(BaseEvent):
    """A person has taken a free seat."""

    type: ClassVar[str] = "player_joined"
    seat: Public[int]
    player: Occupant


@dataclass(frozen=True, slots=True)
class InviteDeclined(BaseEvent):
    """The account that was challenged has said no, so the match is cancelled next."""

    type: ClassVar[str] = "invite_declined"


@dataclass(frozen=True, slots=True)
class PlayerArrived(BaseEvent):
    """Among strangers or in a tournament, the person in `seat` has turned up."""

    type: ClassVar[str] = "player_arrived"
    seat: Public[int]


@dataclass(frozen=True, slots=True)
class RivalSeated(BaseEvent):
    """The host has given a free seat to a rival."""

    type: ClassVar[str] = "rival_seated"
    seat: Public[int]
    rival: Public[str]


@dataclass(frozen=True, slots=True)
class PlayerLeft(BaseEvent):
    """Somebody has left a table that goes on. `rival` plays on there; if null, the seat is free.

    Before the deal it may be a rival that the host removed, or a person who is changing seat.
    """

    type: ClassVar[str] = "player_left"
    seat: Public[int]
    reason: Public[rules.AbandonReason]
    rival: Public[str | None]


@dataclass(frozen=True, slots=True)
class PlayerSignedUp(BaseEvent):
    """The guest in `seat` has made an account, so the match is kept."""

    type: ClassVar[str] = "player_signed_up"
    seat: Public[int]


@dataclass(frozen=True, slots=True)
class DeckCut(BaseEvent):
    """`text` is whatever the player sent: treat it as text."""

    type: ClassVar[str] = "deck_cut"
    seat: Public[int]
    text: Public[str]


@dataclass(frozen=True, slots=True)
class ReserveUsed(BaseEvent):
    """The play just before took longer than a turn, and so `seconds` of its seat's reserve.

    It is a fact of its own, since the events' times don't tell an outage from a slow player.
    """

    type: ClassVar[str] = "reserve_used"
    seat: Public[int]
    seconds: Public[float]


@dataclass(frozen=True, slots=True)
class ClockPaused(BaseEvent):
    """The tournament's organiser has stopped the clock. Plays are still taken, and cost no time."""

    type: ClassVar[str] = "clock_paused"


@dataclass(frozen=True, slots=True)
class ClockResumed(BaseEvent):
    """The clock runs again. The time for this turn, or to turn up, starts over."""

    type: ClassVar[str] = "clock_resumed"


@dataclass(frozen=True, slots=True)
class MatchStopped(BaseEvent):
    """A last event, which no player caused. It counts for the side `winner`, or for nobody.

    `absent` has the seats that didn't turn up, if that is the reason.
    """

    type: ClassVar[str] = "match_stopped"
    reason: Public[Literal["no_show", "ruling", "voided"]]
    winner: Public[int | None] = None
    absent: Public[tuple[int, ...]] = ()


Event: TypeAlias = (
    MatchStarted
    | PlayerJoined
    | InviteDeclined
    | PlayerArrived
    | RivalSeated
    | PlayerLeft
    | PlayerSignedUp
    | DeckCut
    | ReserveUsed
    | ClockPaused
    | ClockResumed
    | rules.Event
    | MatchStopped
)

LastEvent: TypeAlias = rules.MatchFinished | rules.MatchAbandoned | MatchStopped


def event_for(event: Event, seat: int | None, seq: int) -> dict[str, Any]:
    """An event as `seat` may see it, with its number. `None` is somebody with no seat."""
    return {"seq": seq, **rules.event_for(event, seat)}
