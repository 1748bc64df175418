"""All who wait for strangers at one instant, and which of their tables may take more."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self, TypeAlias

from sqlalchemy import Row

Ticket: TypeAlias = Row[*tuple[Any, ...]]
Ratings: TypeAlias = dict[str, int]
"""The players at a table, each with their rating."""


class Game(NamedTuple):
    ruleset: str
    seats: int

    def __str__(self) -> str:
        return f"{self.ruleset} {self.seats}"

    @classmethod
    def parse(cls, text: str) -> Self:
        ruleset, seats = text.split()
        return cls(ruleset, int(seats))


class WaitingRoom:
    """`tickets` are those that wait, oldest first."""

    def __init__(self, tickets: Sequence[Ticket], lapsed_before: float) -> None:
        self._tickets = tickets
        self._lapsing = {each.match_id for each in tickets if each.seen_at < lapsed_before}
        self._tables: dict[Game, dict[str, Ratings]] = defaultdict(lambda: defaultdict(dict))
        for each in tickets:
            if each.match_id:
                self._tables[Game.parse(each.game)][each.match_id][each.player] = each.rating

    @property
    def games(self) -> list[Game]:
        return [*self._tables]

    def queue(self, game: Game) -> list[Ticket]:
        """The tickets that have no table yet."""
        return [each for each in self._tickets if each.game == str(game) and not each.match_id]

    def seats_of(self, player: str) -> list[str]:
        """The match of each of the player's tickets, so one that has two tickets comes twice."""
        return [each.match_id for each in self._tickets if each.player == player and each.match_id]

    def engaged_elsewhere(self, game: Game) -> set[str]:
        """Those at a full table of another game, which is dealt as soon as all have turned up."""
        return {
            player
            for other, tables in self._tables.items()
            for players in tables.values()
            if other != game and len(players) >= other.seats
            for player in players
        }

    def open_tables(self, game: Game) -> dict[str, Ratings]:
        """Those with a free seat, oldest first, at which all are still there and free to play.

        A table with somebody who is engaged elsewhere takes nobody, so no player is dealt in twice.
        """
        engaged = self.engaged_elsewhere(game)
        return {
            match_id: players
            for match_id, players in self._tables.get(game, {}).items()
            if len(players) < game.seats
            and match_id not in self._lapsing
            and engaged.isdisjoint(players)
        }
