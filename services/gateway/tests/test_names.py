"""Which names are welcome, and that older accounts keep theirs."""

import pytest
from sqlalchemy import insert

from cuarenta_contracts.base import RefusedError
from cuarenta_gateway.accounts.insults import is_insult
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


INSULTS = (
    "hijueputa, HijuePuta99, xXhijueputaXx, Hijo de Puta, h1juepu7a, p.u.t.a, La Puta, putas, "
    "ElCabrón, MARICÓN, Fuck You, motherfucker, puta69, sh1t, ｐｕｔａ, Mal Parido, "
    "Concha tu Madre, Ana p u t a, p1u2t3a, hiju\u0435puta, PU\u0422\u0410, pu\u0442a, "
    "\u0406DIOTA, El\u0421abron, put\u00f8, \u039dAZI"
)
HONEST = (
    "Computadora, Diputado, Disputa, Putumayo, Vergara, Concha, Maricarmen, Mari Carmen, Cabrera, "
    "Zorrilla, Nazir, Ignazio, Scunthorpe, Hancock, Dickens, Yamashita, Shitake, Saputra, Cumbal, "
    "Negrete, Penélope, Ana 1975, Chuchuca, 山田, Marica, Mari Cas, MariCas, Na Zi, Ver Gas, "
    "Pen Dejo, Владимир, Рута"
)


@pytest.mark.parametrize("name", INSULTS.split(", "))
def test_an_insult_is_known_however_it_is_written(name):
    assert is_insult(name)


@pytest.mark.parametrize("name", HONEST.split(", "))
def test_a_name_that_only_holds_one_is_welcome(name):
    assert not is_insult(name)


def test_the_operators_words_are_whole_words():
    words = ["Shunshó", "cara de palo", " ", "..."]
    assert all(is_insult(name, words) for name in ("el SHUNSHO", "Cara_de_Palo"))
    assert not any(is_insult(name, words) for name in ("Shunshovich", "Palo", "Es"))


def test_the_operators_words_keep_their_digits():
    words = ["1488", "ana666", "88"]
    assert all(is_insult(name, words) for name in ("1488", "Luis1488", "Ana666", "ana_666"))
    assert not any(is_insult(name, words) for name in ("Ana", "Ana 6660", "Luis 14880", "Eva 1388"))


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
