"""Limits on new matches. Replicas count apart, so a limit may be passed by a few."""

from collections import Counter
from collections.abc import Iterable

from cuarenta_contracts.commands import MatchCommand, Seating, SeatPlayers, StartMatch
from cuarenta_rules import Refusal

from ..projections.directory import Directory
from ..settings import MatchSettings
from .outages import FULL


class Admission:
    def __init__(self, directory: Directory, settings: MatchSettings) -> None:
        # Unused invites are left out, since anybody can make them by the thousand.
        self.seated_matches = 0  # The sweep corrects it from the timers.
        self._directory, self._settings = directory, settings
        self._live_by_player: Counter[str] = Counter()

    async def prepare(self, commands: Iterable[MatchCommand]) -> None:
        """Count the live matches of whoever asks for another in this batch."""
        players = [c.player.id for c in commands if isinstance(c, Seating)]
        self._live_by_player = Counter(
            await self._directory.live_counts(players) if players else {}
        )

    def admit(self, command: Seating | SeatPlayers, is_new: bool) -> Refusal | None:
        if is_new and self.seated_matches >= self._settings.max_live_matches:
            return FULL
        if isinstance(command, SeatPlayers):
            # One player's many matches must not keep the others from their table.
            self.seated_matches += is_new
            return None
        limit = self._settings.max_matches_per_player
        if self._live_by_player[command.player.id] >= limit:
            return Refusal("too_many_matches", f"You have {limit} live matches: end one first.")
        self._live_by_player[command.player.id] += 1
        only_invites = is_new and isinstance(command, StartMatch) and _awaits_people(command)
        self.seated_matches += not only_invites
        return None


def _awaits_people(start: StartMatch) -> bool:
    return sum(map(bool, (start.rival, *start.rivals))) < start.seats - 1
