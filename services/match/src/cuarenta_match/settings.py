"""The match service's own settings."""

from typing import Final

from pydantic import Field

from cuarenta_runtime.settings import Count, Seconds, Settings

from .domain.decisions import USUAL_TIME_CONTROL
from .domain.events import TimeControl

# A stranger has just asked, and an entrant may have waited a whole round on another screen.
_ARRIVAL_AMONG_STRANGERS: Final = 20
_ARRIVAL_IN_A_TOURNAMENT: Final = 300


class MatchSettings(Settings):
    idle_seconds: Seconds = 15 * 60
    turn_seconds: Seconds = USUAL_TIME_CONTROL.turn_seconds
    reserve_seconds: float = Field(USUAL_TIME_CONTROL.reserve_seconds, ge=0, lt=1e9)
    arrival_seconds: Seconds | None = None
    away_seconds: Seconds = 60
    invite_seconds: Seconds = 24 * 3600
    guest_match_seconds: Seconds = 10 * 60
    resend_seconds: Seconds = 5
    sweep_seconds: Seconds = 2
    relay_seconds: Seconds = 0.4
    cached_matches: Count = 20_000
    max_live_matches: Count = 100_000
    max_matches_per_player: Count = 50

    def time_control(self, in_a_tournament: bool) -> TimeControl:
        usual = _ARRIVAL_IN_A_TOURNAMENT if in_a_tournament else _ARRIVAL_AMONG_STRANGERS
        return TimeControl(self.turn_seconds, self.reserve_seconds, self.arrival_seconds or usual)
