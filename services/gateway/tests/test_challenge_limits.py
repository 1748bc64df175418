"""The limits on challenges, over the hours that the tests of the API can't wait for."""

import pytest

from cuarenta_contracts.base import Occupant
from cuarenta_gateway.challenges.limits import Sent, refusal_of

HOUR, NOW = 3600, 1_000_000
ANA, GUEST = Occupant("ana", "account"), Occupant("new guest", "guest")


def sent(host, hours_ago, state="ended", by_guest=False, declined_hours_ago=None):
    declined_at = declined_hours_ago and NOW - declined_hours_ago * HOUR
    return Sent("", "", host, by_guest, "beto", state, NOW - hours_ago * HOUR, declined_at)


@pytest.mark.parametrize(
    ("host", "earlier", "code"),
    [
        (ANA, [sent("ana", 5, declined_hours_ago=0.9)], "challenge_declined"),
        (ANA, [sent("ana", 5, declined_hours_ago=1.1)], None),
        (ANA, [sent("carla", 5, declined_hours_ago=0.1)], None),
        (GUEST, [sent("old guest", 0.5, by_guest=True, declined_hours_ago=0.1)], None),
        (GUEST, [sent("old guest", 0.5, by_guest=True)] * 3, "invitee_busy"),
        (GUEST, [sent("old guest", 2, by_guest=True)] * 3, None),
        (GUEST, [sent(None, 0.5)] * 20, None),
        (ANA, [sent("ana", hours) for hours in (1, 2, 23)], "too_many_challenges"),
        (ANA, [sent("ana", hours) for hours in (1, 2, 25)], None),
        (ANA, [sent("ana", 48, "waiting")], "already_challenged"),
        (ANA, [sent(None, 0.5)] * 19, None),
        (ANA, [sent(None, 0.5)] * 20, "invitee_busy"),
        (ANA, [sent(None, 2)] * 20, None),
        (ANA, [sent(f"host {n}", 2, "waiting") for n in range(20)], "invitee_busy"),
    ],
)
def test_a_limit_holds_for_its_time_and_no_longer(host, earlier, code):
    refusal = refusal_of(host, "beto", False, earlier, NOW)
    assert (refusal and refusal.code) == code
    # Having played with the invitee lifts the shared limit, and no other.
    refusal = refusal_of(host, "beto", True, earlier, NOW)
    assert (refusal and refusal.code) == (None if code == "invitee_busy" else code)
