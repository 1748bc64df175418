"""A 503 leads to its cause, in the log and in the metric."""

import json
import logging

import pytest
from prometheus_client import REGISTRY

from cuarenta_contracts.base import OUTAGE_CAUSES, RefusedError, UnavailableError
from cuarenta_contracts.link import Unavailable
from cuarenta_gateway.api import problems
from cuarenta_gateway.api.unavailable import (
    LINES_IN_A_WINDOW,
    WINDOW_SECONDS,
    UnavailableLog,
)
from cuarenta_gateway.live.congestion import FullError
from cuarenta_gateway.live.dispatch import error_in


@pytest.fixture(autouse=True)
def a_quiet_gateway(monkeypatch, caplog):
    monkeypatch.setattr(problems, "_PLAYERS_LOG", UnavailableLog(logging.WARNING))
    caplog.set_level(logging.INFO)


def counted():
    codes = {cause: cause if cause == "maintenance" else "unavailable" for cause in OUTAGE_CAUSES}
    return {
        cause: REGISTRY.get_sample_value("cuarenta_refusals_total", {"code": code, "cause": cause})
        for cause, code in codes.items()
    }


def answer(error, path="/v1/matches"):
    return json.loads(problems.problem_response(error, {"path": path}).body)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (UnavailableError("the database: TimeoutError", "database"), "database"),
        (UnavailableError("season: no route to ai-rivals.example", "season"), "season"),
        (error_in(Unavailable(0, "no link to the match's owner")), "match"),
        (FullError(), "overload"),
        (RefusedError("maintenance", "Kafka moves", "maintenance"), "maintenance"),
        (UnavailableError("too many words about Kafka"), "other"),
    ],
)
def test_its_id_is_in_one_line_with_the_cause_which_is_counted(error, cause, caplog):
    before, body = counted(), answer(error)
    [line] = caplog.records
    assert (body["status"], line.id, line.cause) == (503, body["id"], cause)
    assert line.levelno == logging.WARNING
    assert getattr(error, "message", str(error)) in line.reason
    assert counted() == before | {cause: before[cause] + 1}


def test_a_probe_has_an_id_and_is_not_counted(caplog):
    before, body = counted(), answer(RefusedError("unavailable", "Waiting for: bus."), "/readyz")
    [line] = caplog.records
    assert (line.id, line.levelno, counted()) == (body["id"], logging.INFO, before)


def test_another_refusal_has_no_id_and_no_line(caplog):
    assert "id" not in answer(RefusedError("not_found", "There is no such match."))
    assert not caplog.records


def test_an_outage_writes_few_lines_and_every_id_is_in_one(caplog):
    now = 0
    log = UnavailableLog(logging.WARNING, lambda: now)
    ids = [log.id_for("database", "down") for _ in range(1000)]
    ids.append(log.id_for("season", "down too"))
    now += WINDOW_SECONDS
    ids.append(log.id_for("database", "still down"))
    assert len(caplog.records) == LINES_IN_A_WINDOW + 2
    assert sorted(line.id for line in caplog.records) == sorted(set(ids))
