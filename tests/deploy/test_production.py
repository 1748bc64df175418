"""An operator's week, on the production overlay. Each test leaves the deployment working."""

import asyncio
import json
import re
import shutil

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.admin import NewPartitions
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cuarenta.cluster.parts import stop
from cuarenta_runtime.kafka.admin import admin_client
from cuarenta_runtime.kafka.connection import client_options
from tests.support import http_get, wait_until
from tests.support.installing import ROOT
from tests.support.playing import Player

from .kubernetes import SERVICES
from .production import Production
from .prometheus import ALERTS, PANELS, prometheus
from .secured import KAFKA_PASSWORD, run_client

PROBES = ("startupProbe", "readinessProbe", "livenessProbe")
CONNECTED = "connected to Kafka"

pytestmark = pytest.mark.timeout(900)  # The first one also builds the images.


@pytest.fixture(scope="module")
def production(tmp_path_factory, identity):
    running = Production(tmp_path_factory.mktemp("production"), identity)
    try:
        running.deploy()
        running.wait_well()
        yield running
    finally:
        running.close()


@pytest.fixture(scope="module")
def query(production):
    with prometheus(production) as ask:
        yield ask


def firing(query):
    return {name for name, expression in ALERTS.items() if query(expression)}


def under_way(production):
    """A player, and a match in which both seats have played. Too few plays to have ended it."""
    player = Player(production.url)
    match = player.start()
    return player, match, player.play(match, plays=2)


def test_a_container_is_not_root_and_has_only_its_own_member_and_its_mounts(production):
    pod = production.pods["match"]
    script = (
        "import os, sys, importlib.util as util;"
        "print(os.getuid(), [os.access(p, os.W_OK) for p in ('/', sys.prefix, '/etc', '/tmp')],"
        " [bool(util.find_spec(m)) for m in ('cuarenta_match', 'cuarenta_season', 'fastapi')])"
    )
    done = pod.run(pod.main, "python", "-c", script)
    assert done.stdout == "10001 [False, False, False, True] [True, False, False]\n", done.stderr


def test_a_match_is_played_and_the_logs_follow_it_through_all_four_services(production, query):
    for pod in production.pods.values():
        assert [production.probe(pod, kind) for kind in PROBES] == [200] * 3
    player = Player(production.url)
    match = player.start()
    assert player.play(match)["status"] == "finished"
    assert player.row()["played"] >= 1

    def commands(service, field="command_id"):
        lines = production.log(service)
        return {line[field] for line in lines if line.get("match_id") == match and field in line}

    stored = commands("match")
    assert commands("gateway") <= stored
    assert commands("gateway") & commands("ai-rivals")
    assert commands("gateway") | commands("ai-rivals", "answer_id") == stored
    assert wait_until(lambda: commands("season", "message"), "season's line") == {"result counted"}
    everything = json.dumps([production.log(service) for service in SERVICES])
    assert KAFKA_PASSWORD not in everything
    assert player.token not in everything


def test_every_metric_of_the_dashboard_and_the_alerts_is_exported(production, query):
    under_way(production)
    assert http_get(f"{production.url}/v1/me")[0] == 401
    named = set(re.findall(r"\b(?:cuarenta|process)_\w+", " ".join([*PANELS, *ALERTS.values()])))
    assert len(named) > 10
    for expression in [*sorted(named), *PANELS]:
        wait_until(lambda expression=expression: query(expression), expression, timeout=60)
    assert len(query('up{job="cuarenta"}')) == len(SERVICES)
    wait_until(lambda: not query(ALERTS["CuarentaRivalsWeakened"]), "the image's own kernel")
    assert "compiling" not in str(production.log("ai-rivals"))
    assert not firing(query) & {"CuarentaServiceDown", "CuarentaDependencyDown", "CuarentaRelayLag"}
    assert len(query("cuarenta_projection_lag_seconds < 60")) == 4
    # A quantile never exceeds the last bucket's bound, so a bar above that could never be met.
    for buckets, bar in re.findall(r"(\w+_bucket)\S* > ([\d.]+)", " ".join(ALERTS.values())):
        bounds = [float(each["metric"]["le"]) for each in query(buckets)]
        assert sorted(bounds)[-2] > float(bar)
    assert "cuarenta_" not in http_get(f"{production.url}/metrics")[1]


def test_the_manual_says_what_to_do_for_each_alert():
    manual = (ROOT / "docs/monitoring.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(Cuarenta\w+)`", manual, re.MULTILINE) == list(ALERTS)


def test_the_doctor_in_the_tools_image_finds_no_fault(production):
    tools, asked = production.tools, ("cuarenta", "doctor", "--url", production.url)
    done = tools.run(tools.main, *asked, env=production.live_peers())
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(re.findall("^ok ", done.stdout, re.MULTILINE)) == 13, done.stdout


def test_the_doctor_names_each_wrong_setting(production):
    done = production.operate(
        "doctor",
        CUARENTA_KAFKA_PASSWORD=lambda _: "a wrong one",
        CUARENTA_SECRET=lambda right: right[::-1],
        CUARENTA_MATCH_DATABASE_URL=lambda url: url.replace("@", "wrong@"),
        CUARENTA_SEASON_DATABASE_URL=lambda url: url.replace(
            "/cuarenta_season?", "/cuarenta_match?"
        ),
        CUARENTA_GATEWAY_DATABASE_URL=lambda url: url.replace("verify-full", "disable"),
        CUARENTA_KAFKA_PARTITION=lambda _: "9",
    )
    assert done.returncode == 1
    for advice in (
        "Check CUARENTA_KAFKA_USERNAME, CUARENTA_KAFKA_PASSWORD",
        "the same CUARENTA_SECRET",
        "the password in CUARENTA_MATCH_DATABASE_URL",
        "a database of its own: check CUARENTA_SEASON_DATABASE_URL",
        "check sslmode in CUARENTA_GATEWAY_DATABASE_URL",
        "Did you mean CUARENTA_KAFKA_PARTITIONS?",
    ):
        assert advice in done.stdout
    assert "wrong" not in done.stdout + done.stderr

    untrusted = production.operate("doctor", CUARENTA_KAFKA_CA_FILE=lambda _: "")
    assert re.search(r"certificate verify failed.*\n.*CUARENTA_KAFKA_CA_FILE", untrusted.stdout)


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"CUARENTA_KAFKA_PASSWORD": "a wrong one"}, "Kafka"),
        ({"CUARENTA_KAFKA_REPLICATION": "3", "CUARENTA_TOPIC_PREFIX": "new"}, "ReplicationFactor"),
        ({"CUARENTA_SEASON_ZONE": "Quito"}, "CUARENTA_SEASON_ZONE: expected a time zone"),
    ],
)
def test_a_wrong_setting_stops_a_rollout_at_the_init_container(production, env, cause):
    done = production.initialise(production.spares["season"], env)
    assert done.returncode != 0
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_dead_letter_is_listed_and_raises_its_alert(production, query):
    async def send():
        async with AIOKafkaProducer(**client_options(production.kafka_settings)) as producer:
            await producer.send_and_wait("cuarenta.commands", b"\xffnot a command")

    wait_until(lambda: query('cuarenta_dead_letters_total{topic="commands"}'), "a first scrape")
    asyncio.run(send())
    wait_until(lambda: "CuarentaDeadLetters" in firing(query), "the alert")
    [letter] = map(json.loads, production.operate("dead-letters").stdout.splitlines())
    assert (letter["topic"], letter["reader"]) == ("commands", "match")
    assert letter["payload"] == r"\xffnot a command"
    assert "Invalid JSON" in letter["reason"]


def test_a_broker_outage_fails_no_probe_and_a_restore_resumes_the_matches(production, query):
    player, match, backed_up = under_way(production)
    player.play(player.start())
    row, backup = player.row(), production.folder / "backup"
    run_client(production.postgres, "pg_basebackup", "--checkpoint=fast", "--pgdata", backup)
    player.play(match)
    assert player.row()["played"] == row["played"] + 1

    stop([production.kafka], grace=0)
    wait_until(lambda: len(query(ALERTS["CuarentaDependencyDown"])) == len(SERVICES), "the alert")
    for pod in production.pods.values():
        assert [production.probe(pod, kind) for kind in PROBES] == [200] * 3
    assert "<html" in http_get(production.url)[1]
    assert player.username in str(player.ask("GET", "/v1/seasons/current/standings?limit=100"))
    assert "Start Kafka" in production.operate("doctor").stdout

    stop(production.pods.values(), grace=0)
    stop([production.postgres])
    wait_until(lambda: "CuarentaServiceDown" in firing(query), "the alert")
    for lost in ("kafka", "postgres"):
        shutil.rmtree(production.folder / lost)
    backup.rename(production.folder / "postgres")
    production.kafka.start()
    production.start_postgres()
    production.start(production.pods)
    production.wait_well()

    assert player.turn(match) | {"deadline": None} == backed_up | {"deadline": None}
    assert player.row() == row
    assert player.play(match)["status"] == "finished"
    assert player.row()["played"] == row["played"] + 1
    audit = production.operate("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_live_matches_go_on_when_the_partitions_are_raised(production):
    player = Player(production.url)
    matches = [player.start() for _ in range(8)]
    reconnections = {service: str(production.log(service)).count(CONNECTED) for service in SERVICES}

    async def raise_them():
        topics = ("commands", "turns", "events")
        async with admin_client(production.kafka_settings) as admin:
            await admin.create_partitions({f"cuarenta.{t}": NewPartitions(11) for t in topics})

    asyncio.run(raise_them())
    for service, before in reconnections.items():
        wait_until(lambda s=service, n=before: str(production.log(s)).count(CONNECTED) > n, service)
    for match in matches:
        assert player.turn(match)["seq"] < player.play(match, plays=1)["seq"]


def test_a_rolling_update_moves_the_clients_over_and_ends_no_match(production):
    player, match, view = under_way(production)
    old, stream = (
        production.pods,
        f"{production.url.replace('http', 'ws')}/v1/matches/{match}/stream",
    )
    production.start(production.spares)
    production.pods, production.spares = production.spares, old
    with connect(stream, proxy=None) as socket:
        socket.send(json.dumps({"token": player.token, "after": view["seq"]}))
        socket.recv(60)
        for pod in old.values():
            pod.terminate()
        for pod in old.values():
            ready = production.internal_url(pod) + pod.main["readinessProbe"]["httpGet"]["path"]
            wait_until(lambda ready=ready: http_get(ready)[0] != 200, f"{pod.name} to go unready")
        player.url = production.url
        assert player.play(match, plays=2)["status"] == "playing"
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                socket.recv(60)
    assert closed.value.rcvd.code == 1012
    assert [pod.process.wait(60) for pod in old.values()] == [0] * len(SERVICES)
    assert player.play(match)["status"] == "finished"
    assert player.row()["abandoned"] == 0
