"""Every puzzle in the book, three years of them, proved from what the route shows.

The proof is a plain search of every legal play with the rules library, and shares no code with
the service that makes them.
"""

import json
from collections import Counter
from datetime import datetime, timedelta
from hashlib import sha256

import cuarenta_rules as rules
from tests.support.calendar import Calendar
from tests.support.platform_fixtures import UNLIMITED

FIRST_NOON = datetime.fromisoformat("2026-12-28T12:00-05:00")
DAYS = 157 * 7
# A change here changes somebody's puzzle in the middle of the day, at the next upgrade.
FINGERPRINT = "16b1eb0980d580b8"


def state_from(view):
    """The other hand is whatever has not been seen."""
    shown = [*view["seen"], *view["hand"], *view["table"]]
    other = tuple(card for card in rules.DECK if card not in shown)
    assert len(other) == 40 - len(shown) == view["held"][1 - view["seat"]]
    hands = (tuple(view["hand"]), other)[:: 1 - 2 * view["seat"]]
    first_pile = view["piles"][0]
    state = rules.State(
        scores=tuple(view["scores"]),
        dealer=view["dealer"],
        turn=view["turn"],
        hands=hands,
        dealt=hands,
        piles=(tuple(view["seen"][:first_pile]), tuple(view["seen"][first_pile:])),
        table=tuple(view["table"]),
        last=view["last"],
    )
    assert rules.view(state, view["seat"]).items() <= view.items()
    return state


def after(state, play):
    return rules.fold(state, rules.decide(state, rules.Play(state.turn, **play)))


def is_forced_win(state, seat):
    if state.turn is None:
        return state.winner == seat
    follows = (is_forced_win(after(state, play), seat) for play in rules.legal_plays(state))
    return any(follows) if state.turn == seat else all(follows)


def only_winning_play(view):
    state, seat = state_from(view), view["seat"]
    [winning] = (play for play in view["legal"] if not is_forced_win(after(state, play), 1 - seat))
    assert is_forced_win(after(state, winning), seat)
    # It scores nothing, and another takes more: no order of points and cards puts it first.
    assert after(state, winning).scores == state.scores
    assert len(winning["take"]) < max(len(play["take"]) for play in view["legal"])
    return winning


async def test_each_days_puzzle_has_one_winning_play_and_it_is_not_greedy(
    start_platform, visit, tmp_path
):
    calendar = Calendar(tmp_path, FIRST_NOON)
    anybody = visit(start_platform("embedded", env=UNLIMITED | calendar.env))
    positions, places = [], Counter()
    for noon in (FIRST_NOON + timedelta(days) for days in range(DAYS + 1)):
        calendar.move_to(noon)
        puzzle = await anybody.get("/v1/puzzles/today")
        view = puzzle["view"]
        assert puzzle["id"] == noon.date().isoformat()
        assert (view["ruleset"], view["stock"], view["turn"]) == ("temporada", 0, view["seat"])
        assert len(view["legal"]) >= 3
        winning = only_winning_play(view)
        verdict = await anybody.ok("POST", f"/v1/puzzles/{puzzle['id']}/answers", winning)
        assert verdict == {"correct": True, "best": winning}
        positions.append(json.dumps([view[key] for key in ("hand", "table", "seen", "scores")]))
        places[view["legal"].index(winning)] += 1

    assert positions.pop() == positions[0]  # So the whole book has been proved.
    assert len(set(positions)) == DAYS
    assert max(places.values()) < DAYS / 2  # Its place in `legal` doesn't give it away.
    assert sha256("".join(positions).encode()).hexdigest()[:16] == FINGERPRINT
