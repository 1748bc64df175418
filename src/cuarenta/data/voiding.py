"""Voiding the live matches, and telling the operator."""

from cuarenta_match.settings import MatchSettings
from cuarenta_match.voiding import void_live_matches
from cuarenta_runtime.database import Database
from cuarenta_runtime.settings import load_settings

from ..console import say
from ..folder import STAND_IN_SECRET


async def void_live(log: Database) -> str:
    """Returns a sentence that says what it did."""
    voided = await void_live_matches(log, load_settings(MatchSettings, secret=STAND_IN_SECRET))
    for match_id in voided.unreadable:
        say(f"{match_id} is unreadable, and not voided: `cuarenta events {match_id}` shows it.")
    return f"Live matches that are voided, for nobody's loss: {voided.matches:,}."
