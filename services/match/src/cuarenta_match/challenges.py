"""What has become of challenges, as the log has it."""

from typing import Literal

from cuarenta_contracts.challenges import Challenge, Challenges
from cuarenta_contracts.queries import MatchIds

from .domain.match import Match
from .log.store import MatchStore


async def read_challenges(store: MatchStore, question: MatchIds) -> Challenges:
    logs = await store.read_seating(question.match_ids)
    return Challenges(
        [
            Challenge(
                match_id=match.id,
                code=code,
                host=match.start.host,
                invitee=invitee,
                ruleset=match.start.ruleset,
                state=_state_of(match, invitee),
                changed_at=match.changed_at,
            )
            for log in logs.values()
            if (match := log.match) and (code := match.start.invite) and (invitee := match.invitee)
        ]
    )


def _state_of(match: Match, invitee: str) -> Literal["waiting", "taken", "declined", "ended"]:
    if match.seat_of(invitee) is not None:
        return "taken"
    if match.is_declined:
        return "declined"
    return "waiting" if match.status == "waiting" else "ended"
