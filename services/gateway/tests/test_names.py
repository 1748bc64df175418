"""Which names are welcome, and that older accounts keep theirs."""

import pytest
from sqlalchemy import insert

from cuarenta_contracts.base import RefusedError
from cuarenta_gateway.accounts.moderation import Moderation
from cuarenta_gateway.accounts.tables import accounts
from cuarenta_gateway.accounts.usernames import clean_username, username_key
from cuarenta_gateway.service import BLUEPRINT
from cuarenta_runtime.database import Database
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.settings import sqlite_url

STACKED = "Z" + "\u030d" * 31


@pytest.mark.parametrize("name", ["Nguyễn Thị", "Владимир", "लक्ष्मी", "สมศักดิ์", "مُحَمَّد", "山田"])
def test_a_real_name_is_welcome(name):
    assert len(clean_username(name)) == len(name)


@pytest.mark.parametrize("name", [STACKED, "Z\u030d\u030e\u0310", "\u0301ana"])
def test_stacked_marks_are_refused(name):
    with pytest.raises(ValueError, match="stacked"):
        clean_username(name)


async def test_an_older_releases_accounts_are_found_and_not_imitated(tmp_path):
    database = Database(sqlite_url(tmp_path / "gateway.db"))
    await migrate(database, "gateway", BLUEPRINT.migrations, to="0001")
    typed = {name: name for name in (STACKED, "Yıldız", "YILDIZ", "Rosa", "R\u043esa", "Guest")}
    typed["O´Prueba"] = "O \u0301Prueba"
    async with database.write() as connection:
        for name in typed.values():
            row = {"id": name, "username": name, "username_key": username_key(name)}
            await connection.execute(insert(accounts), row | {"password_hash": "", "created_at": 0})
    await migrate(database, "gateway", BLUEPRINT.migrations)
    moderation = Moderation(database)
    assert {text: (await moderation.find(text)).username for text in typed} == typed
    for name in ("O'Prueba", "Ros\u0430"):
        with pytest.raises(RefusedError, match="taken"):
            await moderation.rename(await moderation.find("Guest"), name, [])
    await database.close()
