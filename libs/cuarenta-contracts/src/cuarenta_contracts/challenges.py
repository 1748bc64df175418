"""Reading challenges: invites that only one account may take."""

from typing import Final, Literal

from .base import Id, Instant, Model, Occupant
from .queries import MatchIds, Query


class Challenge(Model):
    """One that has `ended` was cancelled, has expired, or had its seat given to a rival."""

    match_id: Id
    code: Id
    host: Occupant
    invitee: Id
    ruleset: str
    state: Literal["waiting", "taken", "declined", "ended"]
    changed_at: Instant


class Challenges(Model):
    """Of the matches asked about, those that exist and began as a challenge."""

    challenges: list[Challenge]


class TwoPlayers(Model):
    one: Id
    other: Id


class Acquaintance(Model):
    """Whether two players have ever sat at the same table."""

    have_met: bool


CHALLENGES: Final = Query("match", "challenges", MatchIds, Challenges)
ACQUAINTANCE: Final = Query("match", "acquaintance", TwoPlayers, Acquaintance)
