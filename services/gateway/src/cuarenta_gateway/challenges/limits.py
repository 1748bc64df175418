"""How often an account may be challenged. A challenge that it takes counts against no limit."""

import math
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from cuarenta_contracts.base import Occupant
from cuarenta_rules import Refusal

_HOUR: Final = 3600
REMEMBERED_SECONDS: Final = 24 * _HOUR
QUIET_SECONDS: Final = _HOUR  # After a decline.
MOST_FROM_ONE: Final = 3  # That wait, or were sent in the last day.
MOST_FROM_ACCOUNTS: Final = 20  # That wait, or were sent in the last hour.
MOST_FROM_GUESTS: Final = 3  # Likewise.
_USE_A_LINK: Final = "send them a friend's link instead"


class Sent(NamedTuple):
    """A row of the table `challenges`."""

    id: str
    match_id: str
    host: str | None
    by_guest: bool
    invitee: str
    state: Literal["sending", "waiting", "ended"]
    sent_at: float
    declined_at: float | None

    @property
    def is_open(self) -> bool:
        return self.state != "ended"


def refusal_of(
    host: Occupant, invitee: str, have_met: bool, earlier: Sequence[Sent], now: float
) -> Refusal | None:
    """`earlier` has all that the invitee was sent, and those that they sent to `host`."""
    received = [each for each in earlier if each.invitee == invitee]
    if any(each.is_open and each.host == host.id for each in received):
        return Refusal("already_challenged", "Your challenge to that player is still waiting.")
    if any(each.is_open and each.host == invitee for each in earlier):
        return Refusal("challenged_by_them", "That player has challenged you: take their invite.")

    own = [each for each in received if each.host == host.id]
    quiet_until = max(
        (each.declined_at + QUIET_SECONDS for each in own if each.declined_at), default=0
    )
    if quiet_until > now:
        advice = f"try again in {math.ceil((quiet_until - now) / 60)} min"
        return Refusal("challenge_declined", f"That player has just declined you: {advice}.")
    if _count(own, since=now - REMEMBERED_SECONDS) >= MOST_FROM_ONE:
        cause = f"That player has not taken {MOST_FROM_ONE} recent challenges from you"
        return Refusal("too_many_challenges", f"{cause}: {_USE_A_LINK}.")

    # New guests and accounts cost nothing, so each kind also shares one limit. It spares those who
    # have played with the invitee, or a flood would shut out the invitee's friends.
    is_guest = host.kind == "guest"
    same_kind = [each for each in received if each.by_guest == is_guest]
    most = MOST_FROM_GUESTS if is_guest else MOST_FROM_ACCOUNTS
    if not have_met and _count(same_kind, since=now - _HOUR) >= most:
        return Refusal("invitee_busy", f"That player has too many challenges: {_USE_A_LINK}.")
    return None


def _count(challenges: Sequence[Sent], since: float) -> int:
    return sum(each.is_open or each.sent_at > since for each in challenges)
