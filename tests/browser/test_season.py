"""The points on show are those that the table has."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.support.calendar import Calendar
from tests.support.playing import Player

from .visitor import PHONE


def test_a_daily_limit_is_stated_and_a_match_beyond_it_shows_no_points(visit, start_platform):
    platform = start_platform("embedded", env={"CUARENTA_MAX_COUNTED_MATCHES_A_DAY": 1})
    account, visitor = Player(platform.url), visit(platform, PHONE)
    visitor.excuse("status of 404")
    assert account.ask("GET", "/v1/me/daily-limit") == {"limit": 1, "left": 1}
    account.play(account.start())
    account.row()
    beyond = account.play(account.start())["id"]
    results = visitor.hold("**/result")
    visitor.sign_in(account, f"/mesa/{beyond}")
    visitor.until(lambda: results, "the result to be asked for")
    visitor.sees("No suma: llegaste al tope")
    expect(visitor.page.locator(".earned")).to_have_text("Contando tus puntos…")
    results[0].fulfill(status=404)
    visitor.page.unroute("**/result")
    visitor.press("No suma: ya llegaste al tope del día")

    visitor.sees("un máximo de 1 partida al día")
    visitor.assert_usable()
    with visitor.page.expect_download() as download:
        visitor.press("Descargar la tabla (CSV)")
    assert account.username in download.value.path().read_text()
    visitor.press("Historial")
    figures = visitor.page.locator(".figures small")
    expect(figures.first).to_have_text("tope del día")
    expect(figures.last).to_contain_text("punto")

    visitor.page.goto(f"/mesa/{account.start()}")
    visitor.sees("No suma: llegaste al tope")
    visitor.press("Abandonar la partida")
    expect(visitor.page.locator("dialog[open]")).to_contain_text("esta partida no suma")
    expect(visitor.page.locator("dialog[open]")).not_to_contain_text("sumas 1")


def test_an_open_table_turns_over_at_midnight_in_guayaquil(visit, start_platform, tmp_path):
    midnight = datetime.fromisoformat("2031-02-01T00:00-05:00")
    calendar = Calendar(tmp_path, midnight - timedelta(minutes=10))
    platform = start_platform("embedded", env=calendar.env)
    early, late = Player(platform.url), Player(platform.url)
    early.play(early.start())
    early.row()
    unfinished = late.start()

    visitor = visit(platform, PHONE, timezone_id="America/Guayaquil")
    page, rows = visitor.page, visitor.page.locator("tbody th bdi")
    page.clock.install()
    page.goto("/tabla")
    visitor.sees("Temporada de enero de 2031")
    visitor.sees(re.compile(r"Termina dentro de \d+ minutos: 31 de enero de 2031.*11:59"))
    expect(rows).to_have_text([early.username])

    calendar.move_to(midnight)
    page.clock.fast_forward("10:00")
    expect(page.locator(".lead")).to_contain_text("Temporada de febrero de 2031")
    visitor.sees("Nadie ha sumado en esta temporada")

    late.play(unfinished)
    late.row()
    page.reload()
    expect(rows).to_have_text([late.username])
    visitor.press("Temporada de enero de 2031")
    visitor.sees("Terminó el 31 de enero de 2031")
    expect(rows).to_have_text([early.username])
