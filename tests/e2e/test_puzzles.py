"""The daily puzzle through the API: answers, lines, midnight and streaks."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from tests.support.api import PASSWORD, Caller
from tests.support.calendar import Calendar
from tests.support.platform_fixtures import UNLIMITED
from tests.support.puzzles import todays

MIDNIGHT = datetime.fromisoformat("2031-02-01T00:00+09:00")
IN_TOKYO = {"CUARENTA_SEASON_ZONE": "Asia/Tokyo"}


@pytest.fixture
async def puzzle(anybody):
    return await todays(anybody)


async def answer(player, puzzle, play):
    return await player.ok("POST", f"{puzzle.path}/answers", play)


async def streak_of(player):
    streak = await player.get("/v1/me/streak")
    return streak["days"], streak["longest"]


async def test_anybody_may_answer_with_the_cards_in_any_order_and_case(anybody, puzzle):
    guest = await anybody.guest()
    assert await guest.get("/v1/puzzles/today") == await anybody.get("/v1/puzzles/today")
    for player in (anybody, guest):
        for play in puzzle.view["legal"]:
            typed = {"card": f" {play['card'].lower()}", "take": play["take"][::-1]}
            verdict = await answer(player, puzzle, typed)
            assert verdict == {"correct": play == puzzle.best, "best": puzzle.best}
    assert (await guest.call("GET", "/v1/me/streak")).refusal == (403, "account_required")


async def test_an_illegal_answer_is_refused_with_its_cause_and_costs_nothing(anybody, puzzle):
    player, card = await anybody.account(), puzzle.wrong["card"]
    for play, code, cause in (
        ({"card": puzzle.view["seen"][0], "take": []}, "illegal_play", "is not in the hand"),
        ({"card": card, "take": []}, "illegal_play", f"{card} must take"),
        ({"card": card, "take": puzzle.wrong["take"] * 2}, "illegal_play", f"{card} must take"),
        ({"card": "9Z", "take": []}, "invalid_request", "is not a card"),
    ):
        refused = await player.call("POST", f"{puzzle.path}/answers", play)
        assert refused.refusal == (422, code) and cause in refused.body["detail"]
    await answer(player, puzzle, puzzle.best)
    assert await streak_of(player) == (1, 1)


async def test_the_right_play_wins_against_the_defence_and_a_wrong_one_loses(anybody, puzzle):
    seat, lines = puzzle.view["seat"], f"{puzzle.path}/lines"
    for first in puzzle.view["legal"]:
        plays, winner = [first], seat if first == puzzle.best else 1 - seat
        while True:
            line = await anybody.ok("POST", lines, {"plays": plays})
            end = [*line["steps"], *line["rest"]][-1]
            assert (line["winner"], end["scores"][winner]) == (winner, 40)
            assert [step["play"]["card"] for step in line["steps"][::2]] == [
                play["card"] for play in plays
            ]
            if not line["rest"]:
                break
            plays.append({key: line["rest"][0]["play"][key] for key in ("card", "take")})
    again = await anybody.call("POST", lines, {"plays": [puzzle.best] * 2})
    assert again.refusal == (422, "illegal_play") and again.body["detail"].startswith("plays[1]: ")
    for plays in ([], [puzzle.best] * 6):
        refused = await anybody.call("POST", lines, {"plays": plays})
        assert refused.refusal == (422, "invalid_request")


async def test_an_account_is_shown_no_answer_that_would_not_count(anybody, puzzle):
    player, line = await anybody.account(), {"plays": [puzzle.wrong]}
    assert await player.get("/v1/me/streak") == {"days": 0, "longest": 0, "today": None}
    assert (await player.call("POST", f"{puzzle.path}/lines", line)).refusal == (
        409,
        "answer_first",
    )
    lapsed = Caller(anybody.session, anybody.url, "a-token-that-has-ended")
    for part, body in (("answers", puzzle.wrong), ("lines", line)):
        refused = await lapsed.call("POST", f"{puzzle.path}/{part}", body)
        assert refused.refusal == (401, "unauthorized")

    await answer(player, puzzle, puzzle.wrong)
    await player.ok("POST", f"{puzzle.path}/lines", line)
    assert (await answer(player, puzzle, puzzle.best))["correct"]
    streak = await player.get("/v1/me/streak")
    assert (
        streak["days"] == 0
        and (puzzle.wrong | {"correct": False}).items() <= streak["today"].items()
    )


async def test_answers_at_once_at_two_gateways_count_once(start_platform, visit):
    platform = start_platform("cluster", replicas=2, env=UNLIMITED)
    anybody = visit(platform)
    puzzle, player = await todays(anybody), await anybody.account()
    assert await todays(anybody.at(platform.urls[1])) == puzzle
    taps = (answer(player.at(url), puzzle, puzzle.best) for url in platform.urls * 4)
    assert all(verdict["correct"] for verdict in await asyncio.gather(*taps))
    await answer(player.at(platform.urls[1]), puzzle, puzzle.wrong)
    assert await streak_of(player) == (1, 1)
    assert len((await player.get("/v1/me/export"))["puzzle_answers"]) == 1


async def test_the_day_turns_in_the_seasons_zone_and_a_streak_follows_it(
    start_platform, visit, tmp_path
):
    calendar = Calendar(tmp_path, MIDNIGHT - timedelta(minutes=30))
    anybody = visit(start_platform("embedded", env=UNLIMITED | IN_TOKYO | calendar.env))
    slow, too_slow = await anybody.account(), await anybody.account()
    first = await todays(anybody)
    assert first.id == "2031-01-31"
    assert (await anybody.get("/v1/puzzles/today"))["ends_at"] == MIDNIGHT.timestamp()
    for id in ("2031-02-01", "2031-01-29", "20310131", "today"):
        for part, body in (("answers", first.best), ("lines", {"plays": [first.best]})):
            refused = await anybody.call("POST", f"/v1/puzzles/{id}/{part}", body)
            assert refused.refusal == (404, "not_found")

    calendar.move_to(MIDNIGHT + timedelta(seconds=1))
    second = await todays(anybody)
    assert second.id == "2031-02-01" and second.view["hand"] != first.view["hand"]
    for puzzle in (second, first):
        assert (await answer(slow, puzzle, puzzle.best))["correct"]
    assert await streak_of(slow) == (2, 2)

    calendar.move_to(MIDNIGHT + timedelta(hours=2))
    assert (await answer(too_slow, first, first.best))["correct"]
    await too_slow.ok("POST", f"{first.path}/lines", {"plays": [first.best]})
    assert await streak_of(too_slow) == (0, 0)

    # A day that is open breaks no streak. A day missed does, and so does a wrong answer.
    for day, play, streak in (
        (1, None, (2, 2)),
        (2, None, (0, 2)),
        (2, "best", (1, 2)),
        (3, "wrong", (0, 2)),
        (4, "best", (1, 2)),
    ):
        calendar.move_to(MIDNIGHT + timedelta(days=day, hours=12))
        if play:
            await answer(slow, puzzle := await todays(anybody), getattr(puzzle, play))
        assert await streak_of(slow) == streak


async def test_answers_are_exported_backed_up_and_erased_with_the_account(
    start_platform, visit, tmp_path
):
    platform = start_platform("embedded")
    puzzle, player = await todays(visit(platform)), await visit(platform).account()
    await answer(player, puzzle, puzzle.best)
    [exported] = (await player.get("/v1/me/export"))["puzzle_answers"]
    assert (puzzle.best | {"puzzle": puzzle.id, "correct": True}).items() <= exported.items()

    backup = tmp_path / "backup.zip"
    assert platform.run("backup", backup).returncode == 0
    restored = start_platform("embedded")
    restored.stop()
    restored.start("--restore", backup)
    assert await streak_of(player.at(restored.url)) == (1, 1)

    await player.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    with closing(sqlite3.connect(platform.data / "gateway.db")) as database:
        assert database.execute("SELECT * FROM puzzle_answers").fetchall() == []
