"""A match's events: the game's own, and those of sitting down to it."""

from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A turn's time, and each seat's reserve for the turns that take longer."""

    turn_seconds: float
    reserve_seconds: float


@dataclass(frozen=True, slots=True)
class MatchStarted:
    """Always the first. Seat 1 goes to `rival`, or the seats wait for `invite` or `reserved_for`.

    A rematch that keeps the seats has its people by seat in `held_for`, the host among them, and
    each side's wins so far in `tally`. Strangers and a tournament's players have a `time_control`.
    """

    type: ClassVar[str] = "match_started"
    ruleset: str
    seed: str
    host: Occupant
    rival: str | None
    invite: str | None
    reserved_for: str | None
    cut: bool
    seats: int = 2
    held_for: tuple[str | None, ...] = ()
    tally: tuple[int, ...] = ()
    tournament: str | None = None
    time_control: TimeControl | None = None

    @property
    def strangers(self) -> bool:
        return self.time_control is not None and self.tournament is None


@dataclass(frozen=True, slots=True)
class PlayerJoined:
    type: ClassVar[str] = "player_joined"
    seat: int
    player: Occupant


@dataclass(frozen=True, slots=True)
class RivalSeated:
    type: ClassVar[str] = "rival_seated"
    seat: int
    rival: str


@dataclass(frozen=True, slots=True)
class PlayerLeft:
    """The match goes on without this seat's person. With no `rival`, the seat is free again."""

    type: ClassVar[str] = "player_left"
    seat: int
    reason: rules.AbandonReason
    rival: str | None


@dataclass(frozen=True, slots=True)
class DeckCut:
    type: ClassVar[str] = "deck_cut"
    seat: int
    text: str


@dataclass(frozen=True, slots=True)
class ReserveUsed:
    """It is a fact of its own, since the events' times don't tell an outage from a slow player."""

    type: ClassVar[str] = "reserve_used"
    seat: int
    seconds: float


Event: TypeAlias = (
    MatchStarted | PlayerJoined | RivalSeated | PlayerLeft | DeckCut | ReserveUsed | rules.Event
)

LastEvent: TypeAlias = rules.MatchFinished | rules.MatchAbandoned


def event_for(event: Event, seat: int | None, seq: int) -> dict[str, Any]:
    """An event as `seat` may see it: no seed, no player's id, no hidden card.

    `None` is somebody with no seat.
    """
    if isinstance(event, rules.Event):
        return {"seq": seq, **rules.event_for(event, seat)}
    shown: dict[str, Any]
    match event:
        case MatchStarted():
            shown = {
                "ruleset": event.ruleset,
                "commitment": rules.Shuffle(event.seed).commitment,
                "rival": event.rival,
                "cut": event.cut,
                "seats": event.seats,
                "strangers": event.strangers,
                "tournament": event.tournament,
            }
        case PlayerJoined():
            shown = {"seat": event.seat}
        case RivalSeated():
            shown = {"seat": event.seat, "rival": event.rival}
        case PlayerLeft():
            shown = {"seat": event.seat, "reason": event.reason, "rival": event.rival}
        case DeckCut():
            shown = {"seat": event.seat, "text": event.text}
        case ReserveUsed():
            shown = {"seat": event.seat, "seconds": event.seconds}
    return {"seq": seq, "type": event.type, **shown}
