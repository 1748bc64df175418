"""The history and the standings."""

import re
from datetime import datetime

from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import PHONE

QUITO = "America/Guayaquil"


def test_back_keeps_the_place_in_the_history(visit, embedded):
    account = Player(embedded.url)
    for _ in range(24):
        account.ask("POST", f"/v1/matches/{account.start()}/abandon")
    visitor = visit(embedded, PHONE)
    visitor.sign_in(account, "/historial")
    entries = visitor.page.locator(".matches a")
    expect(entries).to_have_count(20)
    expect(entries.first).to_contain_text(re.compile(r"\b20\d\d\b"))
    visitor.press("Ver más")
    for back in (visitor.page.go_back, lambda: visitor.press("Volver")):
        entries.nth(22).scroll_into_view_if_needed()
        visitor.pause()
        entries.nth(22).click()
        visitor.sees("Jugada 0")
        back()
        expect(entries.nth(22)).to_be_in_viewport()
    visitor.press("Historial")
    expect(entries).to_have_count(20)
    expect(entries.first).to_be_in_viewport()


def test_more_rows_hold_each_player_once_though_the_table_has_moved(visit, start_platform):
    platform = start_platform("embedded")
    players = [Player(platform.url) for _ in range(27)]

    def abandon(player):
        player.ask("POST", f"/v1/matches/{player.start()}/abandon")
        player.row()

    for player in players:
        abandon(player)
    visitor = visit(platform)
    visitor.page.goto("/tabla")
    names = visitor.page.locator("tbody th bdi")
    expect(names).to_have_count(25)
    shown = names.all_text_contents()

    # One who was shown sinks below the page's end, and one who wasn't rises above it.
    abandon(next(player for player in players if player.username == shown[-1]))
    riser = next(player for player in players if player.username not in shown)
    riser.play(riser.start())
    riser.row()
    visitor.press("Ver más")
    rows = riser.ask("GET", "/v1/seasons/current/standings")["rows"]
    expect(names).to_have_text([row["username"] for row in rows])


def test_a_season_is_named_by_its_dates_with_their_year(visit, embedded):
    def season(name, starts, ends):
        instants = (datetime.fromisoformat(f"{day}-05:00").timestamp() for day in (starts, ends))
        return {"id": name} | dict(zip(("starts_at", "ends_at"), instants, strict=True))

    seasons = {
        "de marzo de 2024": season("2024-03", "2024-03-01T00:00", "2024-04-01T00:00"),
        "abril.*junio de 2024": season("2024-04", "2024-04-01T00:00", "2024-07-01T00:00"),
        r"\b8.*14 de julio de 2024": season("2024-07-08", "2024-07-08T00:00", "2024-07-15T00:00"),
        "1 ago 2024.*9:00.*10:00": season(
            "2024-08-01T140000Z", "2024-08-01T09:00", "2024-08-01T10:00"
        ),
    }
    visitor = visit(embedded, PHONE, timezone_id=QUITO)
    answer = {"seasons": list(seasons.values())}
    visitor.page.route("**/v1/seasons", lambda route: route.fulfill(json=answer))
    visitor.page.goto("/tabla")
    expect(visitor.page.locator("section .button")).to_have_text(list(map(re.compile, seasons)))
    expect(visitor.page.locator(".lead")).to_contain_text(re.compile(r"Termina.* de 20\d\d"))
    visitor.assert_usable()
