"""The waits that `make chaos` times, and that its bars for them can fail."""

import logging
import time

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from bench.chaos.between_people import Move, moves_in, waits_in
from bench.chaos.crowd import Crowd
from bench.chaos.ledger import Ledger, Wait
from bench.chaos.trial import Findings, check_refusals
from cuarenta_runtime.bus import partition_of
from cuarenta_runtime.logs import JsonFormatter

PLAY = {"card": "7H", "take": []}
PARTITION = partition_of("m", 8)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def view(seat, seq, to_play=False, rival=None):
    position = {"hand": [], "table": [], "scores": [0, 0], "status": "playing"}
    legal = [PLAY] if to_play else []
    return {"id": "m", "seat": seat, "seq": seq, "legal": legal, "rival": rival, **position}


def test_a_play_between_people_is_timed_until_each_is_shown_it():
    ledger = Ledger(clock := Clock())
    ana, beto = ledger.seated("ana", view(0, 1, to_play=True)), ledger.seated("beto", view(1, 1))
    ledger.sent(ana, 1, PLAY)
    clock.now = 0.1
    ledger.shown(ana, view(0, 2))
    clock.now = 3
    ledger.shown(beto, view(1, 2, to_play=True))
    clock.now = 7
    ledger.shown(beto, view(1, 2, to_play=True))
    assert ledger.waits == [Wait("m", False, 0, 0.1), Wait("m", False, 0, 3)]


def test_a_play_against_a_rival_is_timed_until_its_answer():
    ledger = Ledger(clock := Clock())
    ana = ledger.seated("ana", view(0, 1, to_play=True, rival="mama-rosa"))
    ledger.sent(ana, 1, PLAY)
    ledger.shown(ana, view(0, 2, rival="mama-rosa"))
    clock.now = 12
    ledger.shown(ana, view(0, 3, to_play=True, rival="mama-rosa"))
    assert ledger.waits == [Wait("m", True, 0, 12)]


@pytest.mark.parametrize(
    ("wait", "moves", "is_broken"),
    [
        (Wait("m", False, 11, 12.9), [], False),
        (Wait("m", False, 11, 13.1), [], True),
        (Wait("m", False, 19, 30), [], True),
        (Wait("m", False, 21, 30), [], False),
        (Wait("m", True, 11, 19), [], False),
        (Wait("m", False, 11, 15), [Move(PARTITION, 14)], False),
        (Wait("m", False, 11, 15), [Move(PARTITION, 19)], True),
        (Wait("m", False, 11, 15), [Move((PARTITION + 1) % 8, 14)], True),
    ],
)
def test_only_its_own_partitions_move_excuses_a_long_wait(wait, moves, is_broken):
    waits = waits_in("a fault", (10, 20), [Wait("m", False, 10, 10.1), wait], moves, 8)
    assert [each.promise for each in waits.violations(timed=True)] == ["between people"] * is_broken


def test_a_fault_in_which_no_people_played_proves_nothing():
    waits = waits_in("a fault", (10, 20), [Wait("m", True, 11, 12)], [], 8)
    assert "no wait was measured" in str(*waits.violations(timed=True))


def test_a_move_is_a_change_in_what_a_replica_logs_that_it_owns(tmp_path):
    def line(seconds_ago, partitions):
        fields = {"msg": "owns partitions", "levelname": "INFO", "partitions": partitions}
        record = logging.makeLogRecord(fields | {"created": time.time() - seconds_ago})
        return JsonFormatter("match").format(record)

    (tmp_path / "logs").mkdir()
    lines = [line(300, [0, 1]), "not JSON", line(200, [0, 1]), line(100, [1, 2])]
    (tmp_path / "logs/match-0.log").write_text("\n".join(lines))
    ago = [(move.partition, round(time.monotonic() - move.at, -2)) for move in moves_in(tmp_path)]
    assert sorted(ago) == [(0, 100), (0, 300), (1, 300), (2, 100)]


@pytest.mark.parametrize(
    ("path", "seconds", "is_broken"),
    [("/?wait=turn", 13, False), ("/?wait=turn", 28, True), ("/", 9, False), ("/", 13, True)],
)
async def test_a_long_poll_may_be_held_for_longer_before_its_503(path, seconds, is_broken):
    crowd, findings, app = Crowd([], tables=0, seed=0, pace=1), Findings(), web.Application()
    crowd.ledger.clock = clock = Clock()

    async def refuse(_):
        clock.now += seconds
        return web.Response(status=503)

    app.router.add_get("/", refuse)
    async with Server(app) as server, aiohttp.ClientSession(trace_configs=[crowd.timer()]) as http:
        (await http.get(server.make_url(path))).close()
    check_refusals(crowd, findings, timed=True)
    assert [each.promise for each in findings.violations] == ["prompt"] * is_broken
