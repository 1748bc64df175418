"""`cuarenta backup` and `restore`: what they carry, and what they refuse."""

import asyncio
import gzip
import io
import resource
import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest
from sqlalchemy import text

from cuarenta.console import CommandError
from cuarenta.data import backup as backing_up
from cuarenta.data.archive import Reader
from cuarenta.data.backfill import backfill_matches
from cuarenta.data.removals import apply_missed
from cuarenta.data.restore import opened_backup, restore
from cuarenta.data.start import make_tables
from cuarenta.data.stores import STORES
from cuarenta.ports import free_port
from cuarenta_eventsourcing.feed.order import FeedOrder
from tests.support import Platform, run_cuarenta
from tests.support.platform import CUARENTA, clean_environment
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

SAMPLE = SAMPLES / "v1-of-3.backup"
APPEND = "INSERT INTO match_commits VALUES ('{}', 1, 1, 'c', 0.1, '[]')"


def backup_of(stores):
    stream = io.BytesIO()
    with_databases(stores, lambda databases: backing_up.back_up(stores, databases, stream, "it"))
    return stream.getvalue()


def restore_from(content, stores):
    """As from a pipe, which can't be checked beforehand."""
    restore(stores, Reader(io.BytesIO(content), "the backup"), resume_matches=True)


def migrated(stores):
    async def work(databases):
        for service in STORES:
            await make_tables(databases, service, anew=False)
        await apply_missed(stores, databases)
        await backfill_matches(databases["match"])

    with_databases(stores, work)
    return stores


def succeeded(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_club_moves_to_a_cluster_and_back_during_play(start_platform, tmp_path):
    file, laptop = tmp_path / "club.backup", start_platform("embedded")
    player, busy, cheat = (Player(laptop.url) for _ in range(3))
    secrets = {"username": "olvidadiza", "password": "cuarenta y ocho"}
    secrets["code"] = busy.ask("POST", "/v1/accounts", secrets)["recovery_code"]
    succeeded(laptop.run("accounts", "ban", cheat.username))
    for each in (player, busy):
        each.play(each.start())
    live, row = player.start(), player.row()  # A start may first end a match at its deal.
    view, feed = player.play(live, plays=1), succeeded(laptop.run("feed"))

    done = Event()

    def keep_playing():
        while not done.is_set():
            busy.play(busy.start())

    with ThreadPoolExecutor(1) as beside:
        playing = beside.submit(keep_playing)
        try:
            succeeded(laptop.run("backup", file))
        finally:
            done.set()
        playing.result()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    laptop.stop()

    cluster = Platform("cluster", tmp_path / "cluster", env=laptop.env)
    cluster.start("--restore", file, "--resume-matches")
    try:
        player.url = busy.url = cluster.url
        assert cluster.secret == laptop.secret
        assert player.row()["points"] == row["points"]
        assert player.turn(live)["hand"] == view["hand"]
        view = player.play(live, plays=1)
        busy.row()
        feed, before = succeeded(cluster.run("feed")), feed
        assert feed.startswith(before)
        succeeded(cluster.run("backup", file))
    finally:
        cluster.stop()

    # The cluster's topics have events now, which new databases beside them would not.
    kafka = {"CUARENTA_KAFKA_SERVERS": cluster.kafka_servers}
    kafka["CUARENTA_TOPIC_PREFIX"] = cluster.topic_prefix
    refused = run_cuarenta("restore", file, env=settings_of(new := on_postgresql()) | kafka)
    assert f"the topic {cluster.topic_prefix}.events has messages from before" in refused.stderr
    assert (refused.returncode, contents(new)) == (1, {})

    succeeded(run_cuarenta("restore", file, "--resume-matches", "--data", tmp_path / "back"))
    back = start_platform("embedded", tmp_path / "back")
    player.url = busy.url = back.url
    assert player.turn(live)["seq"] == view["seq"]
    assert player.play(live)["status"] == "finished"
    assert player.row()["played"] == row["played"] + 1
    assert busy.ask("POST", "/v1/recoveries", secrets)["token"]
    with pytest.raises(AssertionError, match="banned"):
        busy.ask(
            "POST", "/v1/sessions", {"username": cheat.username, "password": secrets["password"]}
        )
    assert succeeded(back.run("feed")).startswith(feed)
    succeeded(back.run("audit"))


def test_every_row_of_every_table_goes_there_and_back(club, stores, tmp_path):
    execute(club, "match", APPEND.format("b"), APPEND.format("a"))  # They wait in the outbox.
    before = contents(club)
    assert before["match_outbox"]
    restore_from(backup_of(club), migrated(stores))
    assert contents(stores) == before
    restore_from(backup_of(stores), back := in_folder(tmp_path / "back"))
    assert contents(back) == before

    # The trigger is on again, and what it adds comes after the rows that were restored.
    execute(stores, "match", APPEND.format("0"))

    async def last_in_the_feed(databases):
        await FeedOrder(databases["match"]).number()
        async with databases["match"].read() as connection:
            last = text("SELECT stream_id FROM match_feed ORDER BY position DESC LIMIT 3")
            return list(await connection.scalars(last))

    assert with_databases(stores, last_in_the_feed) == ["0", "a", "b"]


def test_the_first_releases_folder_is_restored_as_an_upgrade_would_leave_it(stores, tmp_path):
    released = filled(in_folder(tmp_path / "released"), sample=1)
    before = contents(released)
    restore_from(backup_of(released), migrated(stores))
    assert contents(released) == before
    assert contents(stores) == contents(migrated(released))


def test_a_new_migrations_table_is_carried_and_a_rebuilds_copy_is_not(club, tmp_path, monkeypatch):
    versions = shutil.copytree(STORES["season"].migrations, tmp_path / "versions")
    latest = contents(club)["season_schema"][0]
    (versions / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', {latest}[0]\n"
        "def upgrade(): op.execute('CREATE TABLE streaks (length DOUBLE)')"
    )
    monkeypatch.setitem(STORES, "season", replace(STORES["season"], migrations=versions))
    rows = ("INSERT INTO streaks VALUES (0.1)", "CREATE TABLE rebuild_1_00ff_seasons (id TEXT)")
    execute(migrated(club), "season", *rows)
    (file := tmp_path / "newer.backup").write_bytes(backup_of(club))
    restore_from(file.read_bytes(), back := in_folder(tmp_path / "back"))
    assert contents(back)["streaks"] == ["(0.1,)"]
    assert "rebuild_1_00ff_seasons" not in contents(back)

    monkeypatch.undo()
    with pytest.raises(CommandError, match="revision next, which is newer"), opened_backup(file):
        pytest.fail("an older release took it")
    with pytest.raises(CommandError, match="revision next, which is newer"):
        backup_of(club)


def test_the_three_snapshots_fit_whatever_happens_between_them(stores, monkeypatch):
    fix_instant, sign_ups = backing_up._fix_instant, []

    async def write(database, statement):
        async with database.write() as connection:
            await connection.execute(text(statement))

    async def work(databases):
        async def then_play_goes_on(connection):
            await fix_instant(connection)
            await write(databases["match"], "UPDATE match_feed_head SET numbered = numbered + 1")
            await write(
                databases["season"], f"INSERT INTO season_banned VALUES ('{len(sign_ups)}')"
            )
            account = "(id, username, username_key, password_hash, created_at)"
            values = f"('{len(sign_ups)}', '', '{len(sign_ups)}', '', 0)"
            signing_up = write(others["gateway"], f"INSERT INTO accounts {account} VALUES {values}")
            sign_ups.append(asyncio.create_task(signing_up))
            assert not (await asyncio.wait(sign_ups, timeout=0.1))[0]

        monkeypatch.setattr(backing_up, "_fix_instant", then_play_goes_on)
        async with stores.opened() as others, backing_up.snapshots(databases) as taken:
            await asyncio.gather(*sign_ups)
            if stores.mode == "cluster":
                limit = text("SHOW idle_in_transaction_session_timeout")
                assert {await each.scalar(limit) for each in taken.values()} == {"0"}
            return [
                await taken["gateway"].scalar(text("SELECT count(*) FROM accounts")),
                await taken["season"].scalar(text("SELECT count(*) FROM season_banned")),
                await taken["match"].scalar(text("SELECT numbered FROM match_feed_head")),
            ]

    assert with_databases(migrated(stores), work) == [0, 1, 2]


def edited(change):
    return lambda content: gzip.compress(change(gzip.decompress(content)))


SPOILT = {
    "empty": (lambda content: b"", "is not a backup"),
    "cut in half": (lambda content: content[: len(content) // 2], "is cut off"),
    "without its last byte": (lambda content: content[:-1], "is cut off"),
    "without its last line": (edited(lambda plain: plain[: plain.rindex(b"{")]), "is cut off"),
    "with a byte changed": (lambda c: c[:-900] + bytes([c[-900] ^ 1]) + c[-899:], "is damaged"),
    "with a row edited": (edited(lambda plain: plain.replace(b"panchito", b"pancho")), "altered"),
    "twice over": (lambda content: content * 2, "altered"),
    "unpacked": (gzip.decompress, "is not a backup"),
    "newer": (edited(lambda plain: plain.replace(b'"version":1', b'"version":99')), "version 99"),
}


@pytest.mark.parametrize(("spoil", "cause"), SPOILT.values(), ids=SPOILT)
def test_a_spoilt_file_is_refused_before_it_is_used(spoil, cause, tmp_path):
    (file := tmp_path / "spoilt").write_bytes(spoil(SAMPLE.read_bytes()))
    with pytest.raises(CommandError, match=f"{file}.* {cause}"), opened_backup(file):
        pytest.fail("it was taken")


def test_a_refused_restore_changes_nothing(stores):
    whole = SAMPLE.read_bytes()
    with pytest.raises(CommandError, match="is cut off"):
        restore_from(whole[:-1], stores)
    assert not (stores.folder and list(stores.folder.path.iterdir()))
    empty = contents(migrated(stores))
    with pytest.raises(CommandError, match="is cut off"):
        restore_from(whole[:-1], stores)
    assert contents(stores) == empty

    execute(stores, "gateway", "INSERT INTO sessions VALUES ('a token', 'a guest', true, 1)")
    used = contents(stores)
    with pytest.raises(CommandError, match=r"gateway.* has data already"):
        restore_from(whole, stores)
    assert contents(stores) == used


def test_up_makes_no_folder_for_a_bad_backup(tmp_path):
    (file := tmp_path / "cut").write_bytes(SAMPLE.read_bytes()[:-20])
    done = run_cuarenta("up", "--restore", file, "--data", tmp_path / "new", "--port", free_port())
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [file])
    assert f"{file} is cut off" in done.stderr


def test_a_backup_is_piped_into_the_databases_that_settings_name(club):
    target, command = on_postgresql(), [*CUARENTA, "backup", "-", "--data", club.folder.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=clean_environment()) as source:
        restoring, env = (
            [*CUARENTA, "restore", "-", "--resume-matches"],
            clean_environment(settings_of(target)),
        )
        done = subprocess.run(
            restoring, stdin=source.stdout, env=env, capture_output=True, text=True, timeout=120
        )
    succeeded(done)
    assert "made under another secret" in done.stderr
    assert contents(target) == contents(club)


def test_a_backup_that_fails_leaves_the_file_as_it_was(club, tmp_path):
    (kept := tmp_path / "kept").mkdir()
    file, log = shutil.copy(SAMPLE, kept / "club.backup"), club.file("match")
    execute(club, "gateway", "INSERT INTO account_deletions VALUES (hex(randomblob(200000)))")

    for name, options, cause in (
        (file, {"limits": {resource.RLIMIT_FSIZE: 100_000}}, f"can't write {file}: File too large"),
        (file, {"env": settings_of(migrated(on_postgresql()))}, "no accounts or matches to back"),
        (log, {}, f"{log} exists, and is no backup"),
    ):
        before, data = name.read_bytes(), () if "env" in options else ("--data", club.folder.path)
        done = run_cuarenta("backup", name, *data, **options)
        assert (done.returncode, name.read_bytes()) == (1, before)
        assert cause in done.stderr
    assert list(kept.iterdir()) == [file]
