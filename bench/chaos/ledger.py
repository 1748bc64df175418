"""What the players asked for and were told. The checker holds the log to it."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from cuarenta_client import Event, Json, Play

Promise: TypeAlias = Literal[
    "survives",
    "once",
    "history",
    "feed",
    "standings",
    "statistics",
    "tournaments",
    "goes on",
    "between people",
    "prompt",
    "clean",
]


class Violation(NamedTuple):
    promise: Promise
    detail: str

    def __str__(self) -> str:
        return f"{self.promise}: {self.detail}"


class Wait(NamedTuple):
    """A time for which a player waited on the platform, by the ledger's clock."""

    match_id: str
    has_rival: bool
    began: float
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.began


class Glance(NamedTuple):
    """Enough of a view to tell one position from another."""

    hand: tuple[str, ...]
    table: tuple[str, ...]
    scores: tuple[int, ...]

    @classmethod
    def at(cls, view: Mapping[str, Any]) -> "Glance":
        return cls(tuple(view["hand"]), tuple(view["table"]), tuple(view["scores"]))


@dataclass
class Seat:
    """One player's side of one match. `plays` and `acknowledged` go by the `seq` acted on."""

    match_id: str
    number: int
    player: str
    events: list[Json] = field(default_factory=list)
    views: set[tuple[int, Glance]] = field(default_factory=set)
    plays: dict[int, Play] = field(default_factory=dict)
    acknowledged: set[int] = field(default_factory=set)
    left: bool = False
    over: bool = False
    last_sent: tuple[int, float] | None = None
    waiting: bool = False
    others_play: tuple[int, float] | None = None
    """Like `last_sent`, for a play of the person opposite that this seat has yet to be shown."""
    got_through: float = 0
    """When the latest play that is known to be stored was first sent."""


class Ledger:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.seats: dict[tuple[str, int], Seat] = {}
        self.violations: list[Violation] = []
        self.tournaments: list[Json] = []
        """Each as it was served once it had finished."""
        self.corrections: dict[str, int] = {}
        """The side that an organiser has given each of these matches to."""
        self.clock = clock
        self.waits: list[Wait] = []
        """A play's wait lasts from its first sending until it is shown, with any rival's answer."""

    def seated(self, player: str, view: Mapping[str, Any]) -> Seat:
        seat = self.seats[view["id"], view["seat"]] = Seat(view["id"], view["seat"], player)
        self.shown(seat, view)
        return seat

    def sent(self, seat: Seat, seq: int, play: Play) -> None:
        seat.plays[seq], seat.last_sent, seat.waiting = play, (seq, self.clock()), True
        if opposite := self.seats.get((seat.match_id, 1 - seat.number)):
            opposite.others_play = seat.last_sent

    def shown(self, seat: Seat, view: Mapping[str, Any], events: Sequence[Event] = ()) -> None:
        seat.events += map(dict, events)
        seat.views.add((view["seq"], Glance.at(view)))
        seat.over |= view["status"] in ("finished", "abandoned")
        if seat.last_sent and view["seq"] > seat.last_sent[0]:
            seat.got_through = seat.last_sent[1]
            if seat.waiting and (not view["rival"] or view["legal"] or seat.over):
                self.waited(view, seat.got_through)
                seat.waiting = False
        if seat.others_play and view["seq"] > seat.others_play[0]:
            # Only a play that passes the turn keeps this seat waiting, and wakes its long poll.
            if view["legal"]:
                self.waited(view, seat.others_play[1])
            seat.others_play = None
        seat.acknowledged.update(
            event["seq"] - 1
            for event in events
            if event["type"] == "card_played" and event["seat"] == seat.number
        )

    def waited(self, view: Mapping[str, Any], since: float) -> None:
        self.waits.append(Wait(view["id"], bool(view["rival"]), since, self.clock()))

    def live(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.over]

    def stalled(self, seats: Iterable[Seat], since: float) -> set[str]:
        """The matches that haven't ended, nor stored a play that was first sent after `since`."""
        moved, matches = set(), set()
        for seat in seats:
            matches.add(seat.match_id)
            if seat.over or seat.got_through > since:
                moved.add(seat.match_id)
        return matches - moved

    def report(self, promise: Promise, detail: str) -> None:
        self.violations.append(Violation(promise, detail))
