"""A restore voids the matches that were live, since their cards may have been shown since."""

import json

import pytest

from cuarenta.console import CommandError
from cuarenta.data import restore as restoring
from cuarenta.data.restore import opened_backup, restore
from cuarenta.data.start import prepare
from cuarenta.ports import free_port
from tests.support import Platform, run_cuarenta, wait_until
from tests.support.platform_fixtures import UNLIMITED
from tests.support.playing import Player
from tests.support.stores import SAMPLES, contents, execute

SAMPLE = SAMPLES / "v1-of-3.backup"


def succeeded(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup with a match, an invite and a tournament's table, all live. The match then ends."""
    folder = tmp_path_factory.mktemp("voiding")
    with Platform("embedded", folder / "club", env=UNLIMITED) as platform:
        player, *entrants = (Player(platform.url) for _ in range(3))
        player.play(player.start())
        live = player.start()
        invite = player.ask("POST", "/v1/matches", {"friend": True})["id"]
        body = {"name": "Copa", "format": "knockout"}
        cup = f"/v1/tournaments/{player.ask('POST', '/v1/tournaments', body)['id']}"
        for each in entrants:
            each.ask("POST", f"{cup}/entries", {})
        player.ask("POST", f"{cup}/start")
        [table] = wait_until(lambda: player.ask("GET", cup)["tables"], "the first round")
        succeeded(platform.run("backup", file := folder / "club.backup"))
        player.play(live)
    return file, player, live, invite, cup, table["match"]


@pytest.mark.parametrize("mode", ["embedded", "cluster"])
def test_live_matches_end_for_nobody_and_a_tournaments_is_dealt_anew(backed_up, mode, tmp_path):
    file, player, live, invite, cup, table = backed_up
    platform = Platform(mode, tmp_path / "new", env=UNLIMITED)
    platform.start("--restore", file)
    try:
        player.url = platform.url
        assert "voided, for nobody's loss: 3." in platform.logs("up")
        for match in (live, invite):
            outcome = player.ask("GET", f"/v1/matches/{match}")["outcome"]
            assert outcome == {"cause": "voided", "winner": None, "result": "none"}
        assert player.ask("GET", "/v1/me/matches?status=live")["matches"] == []

        def is_dealt_anew():
            return [each for each in player.ask("GET", cup)["tables"] if each["match"] != table]

        wait_until(is_dealt_anew, "a new table")
        player.ask("POST", f"/v1/matches/{player.start()}/abandon")

        def later_row():
            later = player.ask("GET", "/v1/seasons/current/me")["row"]
            return later["abandoned"] and later

        assert wait_until(later_row, "the season's table")["abandoned"] == 1
        events = succeeded(platform.run("events", live))
        assert json.loads(events.splitlines()[-1])["reason"] == "voided"
        report = succeeded(run_cuarenta("replay", "--json", "--at", 0, "-", input=events))
        assert json.loads(report)["position"]["stock"] == 30
        succeeded(platform.run("audit"))
    finally:
        platform.stop()


def test_resumed_matches_go_on_until_the_operator_voids_them(backed_up, tmp_path, start_platform):
    file, player, live, *_ = backed_up
    succeeded(run_cuarenta("restore", file, "--resume-matches", "--data", data := tmp_path / "new"))
    platform = start_platform("embedded", data)
    player.url = platform.url
    assert player.turn(live)["legal"]
    platform.stop()

    for count in (3, 0):
        assert f"for nobody's loss: {count}." in succeeded(platform.run("match", "void-live"))
    platform.start()
    assert player.turn(live)["outcome"]["cause"] == "voided"


def test_nothing_starts_on_matches_that_a_stopped_restore_had_yet_to_void(stores, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, opened_backup(SAMPLE) as backup:
        patched.setattr(restoring, "void_live", stop)
        with pytest.raises(KeyboardInterrupt):
            restore(stores, backup)
    assert any("'playing'" in match for match in contents(stores)["matches"])
    with pytest.raises(CommandError, match="has not finished"):
        prepare(stores, None)
    with opened_backup(SAMPLE) as backup:
        prepare(stores, backup)
    assert not any("'playing'" in match for match in contents(stores)["matches"])


def test_going_on_with_an_older_log_voids_its_live_matches(club):
    execute(club, "season", "UPDATE projection_checkpoints SET cursor = '9000'")
    assert "nobody's loss: 2." in succeeded(run_cuarenta("accept-loss", "--data", club.folder.path))
    assert not any("'playing'" in match for match in contents(club)["matches"])


def test_there_is_nothing_to_resume_without_a_restore(tmp_path):
    done = run_cuarenta("up", "--resume-matches", "--data", tmp_path, "--port", free_port())
    assert done.returncode == 1 and "--resume-matches needs --restore" in done.stderr
