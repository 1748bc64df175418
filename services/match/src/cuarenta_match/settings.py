"""The match service's own settings."""

from pydantic import Field

from cuarenta_runtime.settings import Count, Seconds, Settings

from .domain.decisions import USUAL_TIME_CONTROL


class MatchSettings(Settings):
    idle_seconds: Seconds = 15 * 60
    turn_seconds: Seconds = USUAL_TIME_CONTROL.turn_seconds
    reserve_seconds: float = Field(USUAL_TIME_CONTROL.reserve_seconds, ge=0, lt=1e9)
    invite_seconds: Seconds = 24 * 3600
    guest_match_seconds: Seconds = 10 * 60
    resend_seconds: Seconds = 5
    sweep_seconds: Seconds = 2
    relay_seconds: Seconds = 0.4
    cached_matches: Count = 20_000
    max_live_matches: Count = 100_000
    max_matches_per_player: Count = 50
