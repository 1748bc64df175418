"""One database is replaced by an older copy of itself, and no deletion or ban is lost by it."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from cuarenta.data.condition import files_of
from cuarenta.data.removals import missed_by_gateway
from cuarenta.data.start import prepare
from tests.support import Platform, servers, wait_until
from tests.support.platform_fixtures import UNLIMITED
from tests.support.playing import Player
from tests.support.stores import contents, execute, filled, with_databases

PASSWORD = "cuarenta y ocho"


def rows(platform, service, query):
    with closing(sqlite3.connect(platform.data / f"{service}.db", timeout=30)) as connection:
        return connection.execute(query).fetchall()


def succeeded(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def season_has_heard(platform, banned):
    def has():
        bans = sorted(rows(platform, "season", "SELECT banned FROM season_ban_changes"))
        return bans == banned and rows(platform, "season", "SELECT * FROM season_forgotten")

    wait_until(has, "season to hear of it")


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """After the older copies were made, one account is deleted, one banned, and one pardoned."""
    folder = tmp_path_factory.mktemp("story")
    with Platform("embedded", folder / "now", env=UNLIMITED) as platform:
        players = {name: Player(platform.url, name) for name in ("gone", "cheat", "pardoned")}
        for player in players.values():
            player.ask("POST", f"/v1/matches/{player.start()}/abandon")
            player.row()
        succeeded(platform.run("accounts", "ban", "pardoned"))
        wait_until(lambda: rows(platform, "season", "SELECT * FROM season_ban_changes"), "the ban")
        platform.stop()
        shutil.copytree(platform.data, folder / "older")

        platform.start()
        players["gone"].ask("DELETE", "/v1/me", {"password": PASSWORD})
        succeeded(platform.run("accounts", "ban", "cheat"))
        succeeded(platform.run("accounts", "unban", "pardoned"))
        season_has_heard(platform, [(False,), (True,)])
        wait_until(lambda: not rows(platform, "gateway", "SELECT * FROM account_deletions"), "all")
    return SimpleNamespace(now=folder / "now", older=folder / "older", players=players)


@pytest.fixture
def platform(story, tmp_path):
    """It is not started."""
    platform = Platform("embedded", shutil.copytree(story.now, tmp_path / "club"), env=UNLIMITED)
    for player in story.players.values():
        player.url = platform.url
    yield platform
    platform.stop()


def throw_away(platform, name):
    for file in files_of(platform.data / name):
        file.unlink()


def put_back(story, platform, name):
    throw_away(platform, name)
    for file in files_of(story.older / name):
        shutil.copy(file, platform.data)


def check_all_is_as_it_was_decided(story, platform):
    gone, cheat, pardoned = story.players.values()
    for player in (gone, cheat):
        with pytest.raises(AssertionError, match="401"):
            player.ask("GET", "/v1/me")
    listed = map(json.loads, succeeded(platform.run("accounts", "list")).splitlines())
    assert {each["username"]: each["banned"] for each in listed} == {
        "cheat": True,
        "pardoned": False,
    }

    def table():
        page = pardoned.ask("GET", "/v1/seasons/current/standings")
        return page["players"], [row["username"] for row in page["rows"]]

    wait_until(lambda: table() == (1, ["pardoned"]), "the table")
    season_has_heard(platform, [(False,), (True,)])
    assert rows(platform, "season", "SELECT count(DISTINCT player) FROM player_tallies") == [(2,)]
    for command in ("audit", "doctor"):
        succeeded(platform.run(command))


def test_an_older_season_heals_by_itself_and_the_gateway_is_not_blamed(story, platform):
    put_back(story, platform, "season.db")
    for command in ("audit", "doctor"):
        assert "gateway.db" not in platform.run(command).stdout
    platform.start()
    assert "gateway.db" not in platform.logs("up").replace(story.now.as_posix(), "")
    check_all_is_as_it_was_decided(story, platform)


@pytest.mark.parametrize("season", ["kept", "made anew"])
def test_an_older_gateway_is_found_and_told_what_it_missed(story, platform, season):
    if season == "made anew":
        throw_away(platform, "season.db")
        platform.start()
        check_all_is_as_it_was_decided(story, platform)
        platform.stop()
    put_back(story, platform, "gateway.db")
    said = f"{platform.data}/gateway.db is an older copy: it lacks 1 of the deletions and 2 of the"
    assert f"fault   gateway's data: {said}" in platform.run("doctor").stdout
    platform.start()
    assert said in platform.logs("up")
    check_all_is_as_it_was_decided(story, platform)


def test_a_ban_that_is_lifted_while_the_platform_is_stopped_stays_lifted(story, platform):
    succeeded(platform.run("accounts", "unban", "cheat"))
    assert "older copy" not in platform.run("doctor").stdout
    platform.start()
    season_has_heard(platform, [(False,), (False,)])
    assert '"banned": true' not in succeeded(platform.run("accounts", "list"))


def test_the_doctor_names_the_accounts_that_an_older_gateway_never_had(platform):
    with closing(sqlite3.connect(platform.data / "gateway.db")) as connection, connection:
        connection.execute("DELETE FROM accounts WHERE username = 'pardoned'")
    assert "gateway.db lacks 1 of the accounts" in platform.run("doctor").stdout


def test_either_kind_of_database_is_mended_and_release_1s_deletions_are_no_loss(stores, capsys):
    execute(filled(stores), "season", "INSERT INTO season_forgotten VALUES ('long-gone')")
    prepare(stores, None)
    assert "older copy" not in capsys.readouterr().err
    assert "('long-gone',)" in contents(stores, "gateway")["deleted_accounts"]

    player = contents(stores, "gateway")["accounts"][0].split("'")[1]
    execute(stores, "season", f"INSERT INTO season_ban_changes VALUES ('{player}', true, 5)")
    assert with_databases(stores, missed_by_gateway).bans
    prepare(stores, None)
    assert "0 of the deletions and 1 of the bans" in capsys.readouterr().err
    assert with_databases(stores, missed_by_gateway) == ([], 0, [])


def test_a_clusters_season_learns_again_with_no_command_and_no_restart(start_platform):
    platform = start_platform("cluster")
    gone, cheat = Player(platform.url), Player(platform.url)
    gone.ask("DELETE", "/v1/me", {"password": PASSWORD})
    succeeded(platform.run("accounts", "ban", cheat.username))
    season, gateway = map(platform.database_url, ("season", "gateway"))
    wait_until(lambda: not servers.sql(gateway, "SELECT * FROM account_deletions"), "the deletion")
    for table in ("season_forgotten", "season_ban_changes"):
        servers.sql(season, f"DELETE FROM {table}")
        wait_until(lambda table=table: servers.sql(season, f"SELECT * FROM {table}"), table)
    succeeded(platform.run("doctor"))
