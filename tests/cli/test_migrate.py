"""`cuarenta migrate`, on stored samples. `test_upgrade.py` runs the release itself."""

import asyncio
import json
import secrets
import subprocess
import sys

import asyncpg
import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.admin import NewTopic
from alembic import command

from bench.deployment import until
from cuarenta.data.start import migrate_stores
from cuarenta.data.stores import STORES
from cuarenta.ports import free_port
from cuarenta_contracts.topics import COMMANDS, EVENTS, TOPICS, TURNS
from cuarenta_runtime.kafka.admin import admin_client, read_topic
from cuarenta_runtime.kafka.connection import client_options, topic_name
from cuarenta_runtime.postgres import SESSION_SETTINGS
from cuarenta_runtime.settings import Settings
from cuarenta_runtime.topic_migration import RETIRED
from tests.support import run_cuarenta, servers
from tests.support.platform import clean_environment
from tests.support.stores import (
    SAMPLES,
    contents,
    execute,
    fill,
    filled,
    in_folder,
    on_postgresql,
    settings_of,
    with_databases,
)

OF_1_0, OF_1_1 = 1, 6


def as_released(stores, sample):
    stored = json.loads((SAMPLES / f"{sample}.json").read_bytes())["stored"]

    async def work(databases):
        for service, database in databases.items():
            await fill(database, service, stored[service])

    with_databases(stores, work)
    return stores


def new_topics():
    return servers.kafka_settings() | {"CUARENTA_TOPIC_PREFIX": servers.RUN + secrets.token_hex(4)}


def migrate(stores, kafka=None):
    if stores.folder:
        return run_cuarenta("migrate", "--data", stores.folder.path)
    return run_cuarenta("migrate", env=settings_of(stores) | (kafka or new_topics()))


@pytest.mark.parametrize("sample", [OF_1_0, OF_1_1])
def test_it_keeps_the_log_and_a_second_run_changes_nothing(stores, sample):
    before = contents(as_released(stores, sample))
    first = migrate(stores)
    assert (first.returncode, first.stdout.count("Migrated ")) == (0, 3), first.stderr
    after = dict(migrated := contents(stores))
    after["match_commits"] = [row for row in after["match_commits"] if "'tournament-" not in row]
    for table in ("match_commits", "sessions"):
        assert after[table] == before[table] != []
    with_no_rival_yet = [row.removesuffix(")") + ", None)" for row in before["season_results"]]
    assert after["season_results"] == with_no_rival_yet != []
    second = migrate(stores)
    assert (second.returncode, second.stdout.count("Migrated ")) == (0, 0)
    assert contents(stores) == migrated


def test_what_1_0_stored_needs_no_code_of_its_own_afterwards(stores):
    as_released(stores, OF_1_0)
    unconfirmed = "SELECT id, 9, 'season', 0 FROM matches WHERE has_result"
    execute(stores, "match", f"INSERT INTO match_waits {unconfirmed}")
    before = contents(stores)
    asyncio.run(migrate_stores(stores))
    after = contents(stores)
    assert after["match_waits"] != before["match_waits"]
    assert after["match_waits"] == [row for row in before["match_waits"] if "season" not in row]
    assert len(after["season_verdicts"]) == len(before["season_results"]) > 0


def test_a_run_that_is_stopped_is_finished_by_the_next(stores, tmp_path, monkeypatch):
    whole = as_released(in_folder(tmp_path / "whole"), OF_1_1)
    asyncio.run(migrate_stores(whole))
    as_released(stores, OF_1_1)
    upgrade, stopped_in = command.upgrade, set()

    def stop_once_before_each_commit(config, revision):
        upgrade(config, revision)
        is_scratch = config.attributes["connection"].engine.driver == "pysqlite"
        if not is_scratch and (table := config.attributes["version_table"]) not in stopped_in:
            stopped_in.add(table)
            raise asyncio.CancelledError

    monkeypatch.setattr(command, "upgrade", stop_once_before_each_commit)
    for _ in STORES:
        with pytest.raises(asyncio.CancelledError):
            asyncio.run(migrate_stores(stores))
    assert len(asyncio.run(migrate_stores(stores))) == 1
    # The two databases part the moved tournament's commits otherwise among the outbox's rows.
    apart = {"match_outbox": None}
    assert contents(stores) | apart == contents(whole) | apart


def test_every_table_refuses_a_session_of_1_x_and_takes_an_operators():
    stores = as_released(on_postgresql(), OF_1_1)
    released = {service: contents(stores, service).keys() for service in STORES}
    asyncio.run(migrate_stores(stores))
    as_1_x = {name: text for name, text in SESSION_SETTINGS.items() if "cuarenta" not in name}

    async def try_writes(url, tables):
        old = await asyncpg.connect(url, server_settings=as_1_x)
        operator = await asyncpg.connect(url)
        for table in tables:
            with pytest.raises(asyncpg.OperatorInterventionError, match="migrated to Cuarenta 2"):
                await old.execute(f"DELETE FROM {table}")
            await operator.execute(f"DELETE FROM {table}")
        await asyncio.gather(old.close(), operator.close())

    for service, url in stores.urls.items():
        tables = released[service] & contents(stores, service).keys() - {f"{service}_schema"}
        assert tables
        asyncio.run(try_writes(url, tables))


async def test_retired_topics_go_with_the_unread_commands_and_the_feed_stays():
    kafka, stores = await asyncio.to_thread(new_topics), await asyncio.to_thread(on_postgresql)
    fields = {name.removeprefix("CUARENTA_").lower(): text for name, text in kafka.items()}
    settings = Settings(secret="-" * 32, **fields)
    kept = (COMMANDS, TURNS, EVENTS)
    retired = [f"{settings.topic_prefix}.{name}" for name in RETIRED]

    async def send_one_to_each():
        async with AIOKafkaProducer(**client_options(settings)) as producer:
            for topic in kept:
                await producer.send_and_wait(topic_name(settings, topic), b"{}", partition=1)

    async def counts():
        return [len([record async for record in read_topic(settings, each)]) for each in kept]

    async def only_todays_exist():
        async with admin_client(settings) as admin:
            found = {name for name in await admin.list_topics() if settings.topic_prefix in name}
        return found == {topic_name(settings, topic) for topic in TOPICS}

    async with admin_client(settings) as admin:
        names = [*retired, *(topic_name(settings, topic) for topic in kept)]
        await admin.create_topics([NewTopic(name, 2, 1) for name in names])
    await send_one_to_each()
    done = await asyncio.to_thread(migrate, stores, kafka)
    assert done.returncode == 0 and ", ".join(retired) in done.stderr, done.stderr
    await until(only_todays_exist, "the retired topics to go", 30)
    assert await counts() == [0, 0, 1]

    await send_one_to_each()
    assert (await asyncio.to_thread(migrate, stores, kafka)).returncode == 0
    assert await counts() == [1, 1, 2]


def test_a_kafka_that_is_not_named_or_not_there_fails_it():
    stores = on_postgresql()
    unnamed = run_cuarenta("migrate", env=settings_of(stores))
    assert unnamed.returncode == 1 and "Set CUARENTA_KAFKA_SERVERS" in unnamed.stderr
    absent = migrate(stores, {"CUARENTA_KAFKA_SERVERS": f"127.0.0.1:{free_port()}"})
    assert absent.returncode == 1 and "can't reach Kafka" in absent.stderr


def test_a_newer_database_is_refused(stores):
    execute(filled(stores), "match", "UPDATE match_schema SET version_num = '9999'")
    before, runs = contents(stores), [migrate(stores)]
    if stores.folder:
        runs.append(run_cuarenta("up", "--data", stores.folder.path, "--port", free_port()))
    else:
        env = new_topics() | {
            "CUARENTA_SECRET": "-" * 32,
            "CUARENTA_INTERNAL_PORT": free_port(),
            "CUARENTA_DATABASE_URL": stores.urls["match"],
        }
        options = {"env": clean_environment(env), "capture_output": True, "text": True}
        for action in ("migrate", "serve"):
            service = [sys.executable, "-m", "cuarenta_match", action]
            runs.append(subprocess.run(service, **options, timeout=120))
    for done in runs:
        assert done.returncode == 1 and "match's database is at revision 9999" in done.stderr
        assert "Traceback" not in done.stderr
    assert contents(stores) == before


def test_no_command_migrates_a_folder_that_another_release_runs_from(club):
    for file in club.folder.path.glob("*.db*"):
        file.unlink()
    before = contents(as_released(club, OF_1_1))
    with club.folder.claimed():
        for words in ("migrate", "export"):
            done = run_cuarenta(words, "--data", club.folder.path)
            assert done.returncode == 1 and "another release is running" in done.stderr
    assert contents(club) == before


def test_it_finds_nothing_to_do_for_a_running_platform(platform):
    done = platform.run("migrate")
    assert (done.returncode, done.stdout.count("Migrated ")) == (0, 0), done.stderr
