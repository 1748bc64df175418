"""The operator's commands, in both modes. Those that break things have a platform of their own."""

import json
import sqlite3
from contextlib import closing

import pytest
from aiokafka import AIOKafkaProducer

from cuarenta.embedded import DEAD_LETTERS_FILE
from cuarenta_contracts.announcements import DeadLetter
from cuarenta_contracts.wire import encode
from tests.support import Platform, run_cuarenta
from tests.support.playing import Player


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_events_hide_a_live_matchs_secrets_and_exports_replay(platform):
    player = Player(platform.url)
    match = player.start()
    live = lines(platform.run("events", match))
    assert (live[0]["type"], live[0]["seed"]) == ("match_started", "hidden")
    assert {event["hands"] for event in live if event["type"] == "cards_dealt"} == {"hidden"}

    view, row = player.play(match), player.row()
    ended = lines(platform.run("events", match))
    assert [event["seq"] for event in ended] == list(range(1, view["seq"] + 1))
    [record] = [each for each in lines(platform.run("export")) if each["id"] == match]
    assert record["seed"] == ended[0]["seed"]
    [report] = lines(run_cuarenta("replay", "--json", "-", input=json.dumps(record)))
    assert report["scores"] == view["scores"]

    rebuilt = platform.run("season", "rebuild")
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert "0 rows of the table mended" in rebuilt.stdout
    assert player.row()["points"] == row["points"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A platform with one ended match."""
    with Platform("embedded", tmp_path_factory.mktemp("played")) as platform:
        player = Player(platform.url)
        match = player.start()
        player.play(match)
        yield platform, player, match, player.row()


def change(platform, service, statement):
    with closing(sqlite3.connect(platform.data / f"{service}.db", timeout=30)) as connection:
        assert connection.execute(statement).rowcount > 0
        connection.commit()


def test_the_audit_finds_a_wrong_table_and_a_rebuild_mends_it(played):
    platform, player, match, row = played
    change(platform, "season", "UPDATE season_results SET points = 7")
    change(platform, "season", "UPDATE season_standings SET wins = wins + 5")
    change(platform, "season", "DELETE FROM season_headcounts")
    audit = platform.run("audit")
    assert audit.returncode == 1
    for fault in (f"match {match}: it is counted as", "the results give", "the headcounts"):
        assert fault in audit.stdout

    assert "1 rows of the table mended" in platform.run("season", "rebuild").stdout
    assert player.row() == row
    assert platform.run("audit").returncode == 0


def test_the_audit_finds_an_award_that_the_rules_do_not_give(played):
    platform, _, match, _ = played
    swap = "UPDATE match_commits SET events = replace(events, '\"points\":{}', '\"points\":{}')"
    change(platform, "match", swap.format("", "10"))
    try:
        audit = platform.run("audit")
    finally:
        change(platform, "match", swap.format("10", ""))
    assert audit.returncode == 1
    assert f"log: match {match}: seq " in audit.stdout


def test_the_doctor_passes_a_running_platform_and_says_how_to_start_a_stopped_one(played, tmp_path):
    platform = played[0]
    well = platform.run("doctor")
    assert well.returncode == 0, well.stdout
    assert "a match can be played" in well.stdout

    (tmp_path / "layout.json").write_bytes((platform.data / "layout.json").read_bytes())
    (tmp_path / "match.db").write_text("not a database" * 100)
    stopped = run_cuarenta("doctor", "--data", tmp_path)
    assert stopped.returncode == 1
    assert f"Start it: cuarenta up --data {tmp_path}" in stopped.stdout
    assert "file is not a database" in stopped.stdout
    assert "season.db is missing" in stopped.stdout


def test_the_embedded_modes_dead_letters_are_listed_past_a_torn_line(played):
    platform = played[0]
    assert lines(platform.run("dead-letters")) == []
    where = {"at": 1, "topic": "turns", "partition": 0, "offset": 3, "reader": "ai-rivals"}
    letter = DeadLetter(**where, reason="no such rival", payload="\x1b[2J")
    (platform.data / DEAD_LETTERS_FILE).write_text(f'{{"at":\n{encode(letter).decode()}\n')
    done = platform.run("dead-letters")
    assert lines(done) == [json.loads(encode(letter))]
    assert "Line 1 of " in done.stderr


async def test_junk_on_the_dead_letters_topic_is_listed_as_junk(start_platform):
    platform = start_platform("cluster")
    junk = [b"\xff\x1b[2J", b'{"type": "dead_letter"}', b"[" * 100_000, None]
    async with AIOKafkaProducer(bootstrap_servers=platform.kafka_servers) as producer:
        for value in junk:
            await producer.send_and_wait(f"{platform.topic_prefix}.dead-letters", value, b"key")
    listed = lines(platform.run("dead-letters"))
    assert [(each["offset"], each["reason"][:4]) for each in listed] == [
        (offset, "junk") for offset in range(len(junk))
    ]
    assert listed[0]["payload"] == "\\xff\x1b[2J"
    doctor = platform.run("doctor")
    assert doctor.returncode == 0, doctor.stdout
    assert f"dead letters: {len(junk)} in the last day" in doctor.stdout


def test_a_wrong_folder_or_match_is_named(played, tmp_path):
    for done, cause in (
        (run_cuarenta("audit", "--data", tmp_path), "no platform has run in"),
        (played[0].run("events", "nobodys"), "there is no match 'nobodys'"),
    ):
        assert (done.returncode, done.stdout) == (1, "")
        assert cause in done.stderr
