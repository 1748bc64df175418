"""A restore that is killed is never taken for a deployment, and can be run again."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from cuarenta.data.restore import opened_backup
from cuarenta.data.start import prepare
from cuarenta.ports import free_port
from cuarenta_runtime.restore_mark import is_marked
from tests.support import run_cuarenta, servers, wait_until
from tests.support.installing import ROOT
from tests.support.platform import CUARENTA, clean_environment
from tests.support.stores import (
    SAMPLES,
    contents,
    in_folder,
    on_postgresql,
    settings_of,
    with_databases,
)

SAMPLE = SAMPLES / "v1-of-3.backup"


@contextmanager
def running(*command, env=None, **streams):
    """It is killed when the block ends."""
    with subprocess.Popen(
        list(map(str, command)), env=clean_environment(env), **streams
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def stalled_restore(*options, env=None, fed=True):
    """It is given all of the backup but its end, or none of it."""
    with running(*CUARENTA, "restore", "-", *options, env=env, stdin=subprocess.PIPE) as process:
        process.stdin.write(SAMPLE.read_bytes()[:-100] if fed else b"")
        process.stdin.flush()
        yield


def all_are_marked(stores):
    async def look(databases):
        for database in databases.values():
            async with database.read() as connection:
                if not await connection.run_sync(is_marked):
                    return False
        return True

    return with_databases(stores, look)


def says_so(done):
    said = done.stdout + done.stderr
    assert done.returncode == 1 and "has not finished" in said and "run it again" in said, said
    assert "Traceback" not in said and "accept-loss" not in said


@pytest.mark.parametrize("mode", ["embedded", "cluster"])
def test_up_says_so_if_the_restore_had_made_no_database_yet(mode, tmp_path):
    data, cluster = tmp_path / "new", ["--cluster"] * (mode == "cluster")
    with stalled_restore("--data", data, "--mode", mode, fed=False):
        wait_until(lambda: list(data.glob("unfinished-*")), "the restore to begin")
    says_so(run_cuarenta("up", *cluster, "--data", data, "--port", free_port()))
    done = run_cuarenta("restore", SAMPLE, "--data", data, "--mode", mode)
    assert done.returncode == 0, done.stderr
    assert run_cuarenta("backup", tmp_path / "again", "--data", data).returncode == 0


def test_every_command_says_so_and_a_second_restore_fills_the_folder(tmp_path, start_platform):
    stores = in_folder(data := tmp_path / "new")
    with stalled_restore("--data", data):
        wait_until(
            lambda: stores.file("gateway").exists() and not list(data.glob("unfinished-*")),
            "the restore to mark the databases",
        )
    for words in (["up", "--port", free_port()], ["doctor"], ["audit"], ["accept-loss"]):
        says_so(run_cuarenta(*words, "--data", data))

    done = run_cuarenta("restore", SAMPLE, "--data", data)
    with opened_backup(SAMPLE) as backup:
        assert f"as they were at {backup.header.made_at}" in done.stderr
    assert "is undone: plays and results" in done.stderr
    assert start_platform("embedded", data).run("audit").returncode == 0


def test_no_service_starts_on_the_databases_until_a_restore_has_finished():
    """As on Kubernetes, where no `up` looks first."""
    env = settings_of(stores := on_postgresql())
    with stalled_restore(env=env):
        wait_until(lambda: all_are_marked(stores), "the restore to mark the databases")
    says_so(run_cuarenta("migrate", env=env))
    says_so(run_cuarenta("doctor", env=env | {"CUARENTA_SECRET": "-" * 32}))

    service = servers.kafka_settings() | {
        "CUARENTA_SECRET": "-" * 32,
        "CUARENTA_TOPIC_PREFIX": f"{servers.RUN}killed",
        "CUARENTA_DATABASE_URL": stores.urls["match"],
        "CUARENTA_INTERNAL_PORT": str(free_port()),
    }
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with running(sys.executable, "-m", "cuarenta_match", env=service, **streams) as match:
        assert any(b"run `cuarenta restore` again" in line for line in match.stdout)
    assert "match_commits" not in contents(stores)

    assert run_cuarenta("restore", SAMPLE, env=env).returncode == 0
    assert contents(stores)["match_commits"] and "unfinished_restore" not in contents(stores)


def test_a_restore_that_is_aimed_at_a_used_folder_and_killed_leaves_it_as_it_was(club):
    with running(
        *CUARENTA, "restore", "-", "--data", club.folder.path, stdin=subprocess.PIPE
    ) as process:
        # Once it has read more than a pipe holds, it is well under way.
        process.stdin.write(b"\x1f\x8b\x08\x08" + bytes(6) + b"a long name" * 20_000)
        process.stdin.flush()
    prepare(club, None)


@pytest.mark.parametrize("page", ["data.md", "deploying.md"])
def test_the_documented_backups_keep_the_last_good_one_if_they_fail(page, tmp_path):
    text = (ROOT / "docs" / page).read_text()
    commands = re.findall(r"backup (- > (?:&&\s+|[^`\n])+)", text)
    assert commands
    for command in commands:
        (file := tmp_path / command.split()[-1]).write_text("the last good one")
        for program, left in (("false", "the last good one"), ("echo", "-\n")):
            subprocess.run(["sh", "-c", f"{program} {command}"], cwd=tmp_path)
            assert file.read_text() == left
