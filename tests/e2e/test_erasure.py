"""An erased name is in none of the embedded mode's files, even while the platform runs."""

import sqlite3

from cuarenta_runtime.database import Database
from cuarenta_runtime.settings import sqlite_url
from tests.support.api import PASSWORD
from tests.support.playing import Player


def test_a_name_leaves_the_files_however_it_is_erased(start_platform):
    platform = start_platform("embedded")

    def is_stored(player):
        files = platform.data.glob("*.db*")
        return any(player.username.lower().encode() in f.read_bytes().lower() for f in files)

    def operate(*words):
        assert platform.run("accounts", *words).returncode == 0

    for erase in (
        lambda player: player.ask("DELETE", "/v1/me", {"password": PASSWORD}),
        lambda player: operate("delete", player.username, "--yes"),
        lambda player: operate("rename", player.username, "Otra"),
    ):
        player = Player(platform.url, "Olvidada")
        assert is_stored(player)
        erase(player)
        assert not is_stored(player)


async def test_deleted_rows_are_overwritten_whatever_sqlite_was_built_to_do(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def as_built_by_default(*args, **options):
        connection = connect(*args, **options)
        connection.execute("PRAGMA secure_delete=OFF")  # Debian's build has it on.
        return connection

    monkeypatch.setattr(sqlite3, "connect", as_built_by_default)
    for secure in (False, True):
        file = tmp_path / f"{secure}.db"
        database = Database(sqlite_url(file), secure_delete=secure)
        for sql in ("CREATE TABLE names AS SELECT 'Olvidada' AS name", "DELETE FROM names"):
            async with database.write() as connection:
                await connection.exec_driver_sql(sql)
        await database.drop_old_pages()
        await database.close()
        assert (b"Olvidada" in file.read_bytes()) != secure
