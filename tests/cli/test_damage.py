"""Lost and damaged data is named, with its remedy, and what is left of it is never destroyed."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import ANY

import pytest

from cuarenta.cluster.databases import served_databases
from cuarenta.console import CommandError
from cuarenta.data.damage import find_damage
from cuarenta.data.start import make_tables, prepare
from cuarenta.data.stores import STORES
from cuarenta.data.unbacked import unbacked
from cuarenta.folder import DataFolder, given_settings
from cuarenta.ports import free_port
from cuarenta_runtime.migrations import migrate
from tests.support import run_cuarenta, servers
from tests.support.playing import Player
from tests.support.stores import (
    SAMPLES,
    contents,
    execute,
    filled,
    in_folder,
    on_postgresql,
    settings_of,
    with_databases,
)

PAGE = 4096


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    servers.postgres_url()
    for name in given_settings():
        monkeypatch.delenv(name)


def run(stores, *words):
    if stores.folder:
        return run_cuarenta(*words, "--data", stores.folder.path)
    return run_cuarenta(*words, env=settings_of(stores))


def overwrite(file, offset, content):
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(content)


def zero_a_page(file):
    with closing(sqlite3.connect(file)) as connection:
        tables = "SELECT max(rootpage) FROM sqlite_master WHERE type = 'table'"
        [[page]] = connection.execute(tables)
    overwrite(file, (page - 1) * PAGE, bytes(PAGE))


def bytes_in(folder):
    return {file.name: file.read_bytes() for file in folder.path.glob("*.db")}


HARMS = {
    "missing": (os.unlink, "is missing"),
    "emptied": (lambda file: os.truncate(file, 0), "is empty"),
    "cut in half": (lambda file: os.truncate(file, file.stat().st_size // 2), "is damaged"),
    "cut short": (lambda file: os.truncate(file, file.stat().st_size - 100), "is damaged"),
    "overwritten": (lambda file: overwrite(file, 0, b"junk" * 10), "is damaged"),
    "a page zeroed": (zero_a_page, "is damaged"),
}


@pytest.mark.parametrize("service", STORES)
def test_a_start_names_the_damaged_file_and_touches_nothing(club, service, tmp_path, capsys):
    for name, (harm, what) in HARMS.items():
        stores = in_folder(shutil.copytree(club.folder.path, tmp_path / name))
        harm(file := stores.file(service))
        before = bytes_in(stores.folder)
        if service == "season" and what != "is damaged":
            prepare(stores, None)
            assert f"{file} {what}. It is made again from the log" in capsys.readouterr().err
        else:
            with pytest.raises(CommandError, match=f"^{file} {what}.*accept-loss"):
                prepare(stores, None)
            assert bytes_in(stores.folder) == before


def test_the_loss_of_all_three_files_is_noticed(club):
    prepare(club, None)
    for service in STORES:
        club.file(service).unlink()
    with pytest.raises(CommandError, match=r"match.db is missing.*\n.*\n.*gateway.db is missing"):
        prepare(club, None)


def test_a_journal_that_outlived_its_file_is_kept(club):
    file = club.file("match")
    os.truncate(file, 0)
    (journal := file.with_name("match.db-wal")).write_bytes(b"the latest plays")
    for words in (["audit"], ["restore", SAMPLES / "v1-of-3.backup"]):
        assert run(club, *words).returncode == 1
    with pytest.raises(CommandError, match=r"only match\.db-wal is left"):
        prepare(club, None)
    assert journal.read_bytes() == b"the latest plays"


def test_a_first_start_that_was_interrupted_starts(tmp_path):
    stores = in_folder(tmp_path)
    first = STORES["match"].migrations
    with_databases(stores, lambda databases: migrate(databases["match"], "match", first, "0002"))
    stores.file("gateway").touch()
    prepare(stores, None)
    assert stores.folder.was_in_use("embedded")
    assert with_databases(stores, lambda databases: find_damage(stores, databases)) == []


@pytest.mark.parametrize(
    ("service", "statement", "noticed", "lacking"),
    [
        ("match", "DELETE FROM match_commits", "has been emptied", "of the matches"),
        ("match", "DELETE FROM match_feed_head", "has been emptied", "events that"),
        ("match", "UPDATE match_feed_head SET numbered = 9", "older copy", "events that"),
        ("gateway", "DELETE FROM accounts", "has no accounts", "of the accounts"),
        ("gateway", "DROP TABLE sessions", "lacks the table sessions", None),
    ],
)
def test_rows_that_are_lost_from_a_sound_file_are_noticed(
    club, service, statement, noticed, lacking
):
    def found(look):
        return with_databases(club, lambda databases: look(club, databases))

    execute(club, "gateway", "DELETE FROM deleted_accounts")
    assert found(find_damage) == found(unbacked) == []
    execute(club, service, statement)
    [damage] = found(find_damage)
    assert damage.text.startswith(str(club.file(service)))
    assert noticed in damage.text
    assert [lacking in each for each in found(unbacked)] == [True] * bool(lacking)


def test_an_account_that_was_deleted_is_no_loss(club):
    deletion = ("INSERT INTO deleted_accounts SELECT id FROM accounts", "DELETE FROM accounts")
    execute(club, "gateway", *deletion)
    for look in (find_damage, unbacked):
        assert with_databases(club, lambda databases, look=look: look(club, databases)) == []


def test_a_club_without_its_log_keeps_its_table_and_plays_on(club, start_platform, tmp_path):
    table = contents(club, "season")
    os.truncate(file := club.file("match"), 0)
    for words in (["up", "--port", free_port()], ["audit"], ["backup", tmp_path / "backup"]):
        done = run(club, *words)
        assert (done.returncode, done.stdout, file.stat().st_size) == (1, "", 0)
        assert f"{file} is empty. Put it back as it was, or restore a backup" in done.stderr
        assert "rebuild" not in done.stderr

    assert "the table and the statistics are kept" in run(club, "accept-loss").stdout
    moved_on = {"projection_checkpoints": ANY}
    assert contents(club, "season") == table | moved_on
    player = Player(start_platform("embedded", club.folder.path).url)
    player.play(player.start())
    assert player.row()["played"] == 1
    assert set(contents(club, "season")["season_results"]) > set(table["season_results"])


def test_a_zeroed_page_is_seen_by_the_doctor_and_its_file_is_kept(club):
    zero_a_page(file := club.file("gateway"))
    (club.folder.path / "secret").unlink()
    damaged, done = file.read_bytes(), run(club, "doctor")
    assert f"fault   gateway's data: {file} is damaged" in done.stdout
    assert f"fault   secret: {club.folder.path}/secret is missing" in done.stdout
    assert club.folder.stored_secret() is None

    assert run(club, "accept-loss").returncode == 0
    [kept] = club.folder.path.glob("damaged-*/gateway.db")
    assert kept.read_bytes() == damaged
    prepare(club, None)


def test_a_lost_secret_is_named_and_replaced(club, capsys):
    (file := club.folder.path / "secret").write_text("")
    assert club.folder.secret() == file.read_text().strip()
    assert f"{file} is missing or empty, so a new one is made" in capsys.readouterr().err
    file.write_text("cut")
    with pytest.raises(CommandError, match=f"{file} must hold.* Put it back"):
        club.folder.secret()


def test_an_emptied_postgresql_database_is_named_and_no_rebuild_erases_the_table():
    stores = filled(on_postgresql())
    table = contents(stores, "season")
    # As the match service leaves it, when it starts on an empty database.
    with_databases(stores, lambda databases: make_tables(databases, "match", anew=True))
    name = stores.name("match")
    assert f"fault   match's data: {name} has been emptied" in doctors_look(stores)
    audit, rebuild = run(stores, "audit"), run(stores, "season", "rebuild", "statistics")
    assert (audit.returncode, rebuild.returncode) == (1, 1)
    assert "Don't rebuild the table" in audit.stdout
    assert "season rebuild" not in audit.stdout
    assert f"{name} lacks 1 of the matches" in rebuild.stderr
    assert contents(stores, "season") == table

    assert run(stores, "season", "rebuild", "--erase-unbacked").returncode == 0
    assert contents(stores, "season")["season_results"] == []


def doctors_look(stores):
    return run_cuarenta("doctor", env=settings_of(stores) | {"CUARENTA_SECRET": "-" * 32}).stdout


def test_a_folders_own_postgresql_outlives_its_secret_and_its_damage_is_named(club, tmp_path):
    folder, before = club.folder, contents(club)
    cluster = ("--mode", "cluster", "--data", folder.path)
    file = tmp_path / "club.backup"
    assert run(club, "backup", file).returncode == 0
    (folder.path / "kafka/cuarenta.events-0").mkdir(parents=True)
    assert run_cuarenta("restore", file, "--resume-matches", *cluster).returncode == 0
    assert not (folder.path / "kafka").exists()

    # The folder now holds both modes' data, and each can be reached.
    assert "For the other, add --mode embedded" in run(club, "export").stderr
    exported = run(club, "export", "--mode", "embedded").stdout
    assert {json.loads(line)["id"] for line in exported.splitlines()}

    (secret := folder.path / "postgres.secret").unlink()
    done = run(club, "backup", file)
    assert done.returncode == 0
    assert f"{secret} was lost or changed" in done.stderr

    with served_databases(folder, free_port()) as (stores, _):
        assert contents(stores) == before
        file_of = "SELECT pg_relation_filepath($1::text)"
        servers.sql(stores.urls["gateway"], "VACUUM accounts")
        [[heap]] = servers.sql(stores.urls["gateway"], file_of, "accounts")
        [[index]] = servers.sql(stores.urls["match"], file_of, "match_feed_pkey")
    overwrite(folder.path / "postgres" / heap, 0, bytes(8192))
    overwrite(folder.path / "postgres" / index, 8192, bytes(8192))
    with served_databases(folder, free_port()) as (stores, _):
        said = doctors_look(stores)
    assert f"{stores.name('gateway')} is damaged: accounts (file {heap}) has 0 rows" in said
    assert 'index "match_feed_pkey" contains unexpected zero page' in said

    for lost, what in (
        ("global/pg_control", "could not start"),
        ("PG_VERSION", "PG_VERSION is missing"),
        ("", "postgres is missing or empty"),
    ):
        (os.unlink if lost else shutil.rmtree)(folder.path / "postgres" / lost)
        refusal = pytest.raises(CommandError, match=f"(?s){what}.*restore a backup")
        with refusal, served_databases(folder, free_port()):
            pytest.fail("it started")


def test_the_users_postgresql_outlives_the_secret_and_a_dropped_database_is_named(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("CUARENTA_POSTGRES_URL", server := servers.postgres_url())
    monkeypatch.setenv("CUARENTA_TOPIC_PREFIX", prefix := f"{servers.RUN}lost")
    with served_databases(folder := DataFolder(tmp_path), 0) as (stores, _):
        prepare(stores, None)
    (tmp_path / "postgres.secret").unlink()
    servers.sql(server, f"DROP DATABASE {prefix}_match")
    refusal = pytest.raises(CommandError, match=f"^the PostgreSQL database {prefix}_match .* none")
    with refusal, served_databases(folder, 0) as (stores, _):
        prepare(stores, None)

    # Another folder must not take these roles over.
    (other := tmp_path / "other").mkdir()
    refusal = pytest.raises(CommandError, match="each need their own CUARENTA_TOPIC_PREFIX")
    with refusal, served_databases(DataFolder(other), 0):
        pytest.fail("it was let in")
