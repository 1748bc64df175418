"""A tournament's state. `evolution.py` folds it from its events, and from nothing else."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct, field

from cuarenta_contracts.tournaments import (
    ActType,
    DecidedBy,
    Lapse,
    Terms,
    TieBreaks,
    TournamentStatus,
)
from cuarenta_rules import side_of

from . import events as e


class Game(Struct, frozen=True):
    """One match of a pairing. It is live until `by` says how it went to `side`, or to nobody.

    `players` go by seat. `absent` has the seats that have yet to turn up, or that never did.
    """

    match: str
    players: tuple[str, ...]
    is_seated: bool = False
    absent: tuple[int, ...] = ()
    side: int | None = None
    by: DecidedBy | None = None
    is_walkover: bool = False

    @property
    def is_played_or_ruled(self) -> bool:
        """A live one is, once everybody has turned up. One forfeited before the deal is not."""
        return self.by == "organiser" or (self.is_seated and not (self.absent or self.is_walkover))

    @property
    def is_deserted(self) -> bool:
        """Whether it ended because neither side turned up."""
        return self.by == "forfeit" and self.side is None

    @property
    def is_won_in_absence(self) -> bool:
        """Whether it went to a side that had not turned up, because the other withdrew."""
        return self.by == "forfeit" and any(side_of(seat) == self.side for seat in self.absent)


class Pairing(Struct, frozen=True):
    """A voided match is not among its `games`, and is only counted in `voided`."""

    sides: e.Sides
    games: tuple[Game, ...] = ()
    is_decided: bool = False
    winner: int | None = None
    voided: int = 0
    is_paused: bool = False

    @property
    def wins(self) -> list[int]:
        return [sum(game.side == side for game in self.games) for side in (0, 1)]

    @property
    def live_game(self) -> Game | None:
        return self.games[-1] if self.games and self.games[-1].by is None else None

    @property
    def is_played_or_ruled(self) -> bool:
        """A pairing that was won without that is a bye or a walkover."""
        return any(game.is_played_or_ruled for game in self.games)


class Place(NamedTuple):
    """Where a match is. `round` counts from 1, and the others from 0."""

    round: int
    table: int
    game: int


class Offer(NamedTuple):
    """A substitution that waits for its newcomer."""

    entry: int
    out: str
    newcomer: str


class Act(NamedTuple):
    """An event of those that the tournament's page lists."""

    at: float
    type: ActType
    round: int
    table: int | None = None
    entry: int | None = None
    players: tuple[str, ...] = ()


class State(Struct, frozen=True):
    """`entries` has each entry's players. Those who withdraw after the start stay in it.

    `proposals` has the partner that each player waits for, `lapsed` the one that they waited for in
    vain, and `tries` how often each has entered. `removed` has the players who may not enter again,
    each with the entry that they had. `voided` has the matches that count for nobody.
    """

    id: str
    organiser: str
    terms: Terms
    seq: int = 1
    status: TournamentStatus = "open"
    has_name: bool = True
    has_organiser: bool = True
    entries: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    proposals: Mapping[str, str] = field(default_factory=dict)
    lapsed: Mapping[str, tuple[str, Lapse]] = field(default_factory=dict)
    tries: Counter[str] = field(default_factory=Counter)
    last_entry: int = 0
    withdrawn: Mapping[int, e.Reason] = field(default_factory=dict)
    removed: Mapping[str, int] = field(default_factory=dict)
    substitutions: tuple[Offer, ...] = ()
    draw: tuple[int, ...] = ()
    planned_rounds: int = 0
    tie_breaks: TieBreaks | None = None
    rounds: tuple[tuple[Pairing, ...], ...] = ()
    is_paused: bool = False
    voided: tuple[str, ...] = ()
    finished_at: float | None = None
    acts: tuple[Act, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def pairings(self) -> Iterator[Pairing]:
        return (pairing for round in self.rounds for pairing in round)

    @property
    def games(self) -> Iterator[Game]:
        return (game for pairing in self.pairings for game in pairing.games)

    @property
    def latest_round(self) -> tuple[Pairing, ...]:
        return self.rounds[-1] if self.rounds else ()

    @property
    def live_games(self) -> list[tuple[int, Pairing, Game]]:
        """Each with its table."""
        latest = self.latest_round if self.status == "running" else ()
        return [
            (table, each, game) for table, each in enumerate(latest) if (game := each.live_game)
        ]

    @property
    def settled_games(self) -> list[Game]:
        """Those that the organiser decided."""
        return [game for game in self.games if game.by == "organiser"]

    @property
    def is_round_over(self) -> bool:
        return all(pairing.is_decided for pairing in self.latest_round)

    @property
    def has_rounds_left(self) -> bool:
        return len(self.rounds) < self.planned_rounds

    @property
    def has_a_pause(self) -> bool:
        return self.is_paused or any(pairing.is_paused for pairing in self.latest_round)

    @property
    def waiting_reason(self) -> Literal["manual", "nobody_came"] | None:
        """Why it waits for its organiser between rounds, if it does."""
        if not (self.status == "running" and self.has_organiser and self.rounds):
            return None
        if not self.is_round_over:
            return None
        # A ruling or a withdrawal at an empty table is no sign that anybody has come.
        games = [game for pairing in self.latest_round for game in pairing.games]
        others = [game for game in games if not (game.by == "organiser" or game.is_won_in_absence)]
        if others and all(game.is_deserted for game in others):
            return "nobody_came"
        return "manual" if self.terms.manual and self.has_rounds_left else None

    @property
    def needs_organiser(self) -> bool:
        """Whether it would come to a stop if the organiser's account went."""
        if self.status != "running":
            return self.status == "open"
        return self.has_organiser and bool(
            self.terms.manual or self.has_a_pause or self.waiting_reason
        )

    @property
    def takes_entries(self) -> bool:
        """A Swiss does until half of its rounds have begun."""
        if self.status == "running" and self.terms.format == "swiss":
            return 2 * len(self.rounds) < self.planned_rounds
        return self.status == "open"

    def entry_of(self, player: str) -> int | None:
        return next((entry for entry, players in self.entries.items() if player in players), None)

    def is_in(self, entry: int | None) -> bool:
        return entry in self.entries and entry not in self.withdrawn

    def removed_with(self, entry: int) -> tuple[str, ...]:
        return tuple(player for player, own in self.removed.items() if own == entry)

    def by_seat(self, pairing: Pairing) -> tuple[str, ...]:
        """Who would sit at its next match. Partners sit opposite."""
        sides = [self.entries[entry] for entry in pairing.sides if entry is not None]
        return tuple(player for row in zip(*sides, strict=True) for player in row)

    def pairing_at(self, round: int, table: int) -> Pairing:
        return self.rounds[round - 1][table]

    def place_of(self, match: str) -> Place | None:
        places = (
            Place(round, table, number)
            for round, pairings in enumerate(self.rounds, 1)
            for table, pairing in enumerate(pairings)
            for number, game in enumerate(pairing.games)
            if game.match == match
        )
        return next(places, None)
