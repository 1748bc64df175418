"""An account's statistics, reached from the table."""

import secrets
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support import wait_until
from tests.support.playing import Player

from .visitor import PASSWORD, PHONE


def test_a_name_in_the_table_leads_to_its_statistics(visit, embedded):
    player = Player(embedded.url, f"D'Ñaña {secrets.token_hex(3)} José.")
    view = player.play(player.start())
    played, path = player.row()["played"], f"/v1/players/{quote(player.username)}"
    found = wait_until(
        lambda: (each := player.ask("GET", path))["matches"] == played and each, path
    )

    visitor = visit(embedded, PHONE)
    visitor.sign_in(player, "/tabla")
    visitor.page.locator("tr[aria-current]").get_by_role("link").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text(player.username)
    visitor.page.reload()
    awards = found["awards"]
    expect(visitor.page.locator(".totals div")).to_have_text(
        [
            f"Partidas{played}",
            f"Ganadas{found['wins']}",
            f"Perdidas{found['losses']}",
            f"Abandonadas{found['abandoned']}",
            f"Zapateros dados{found['zapateros']}",
            f"Caídas{awards['caida'] + awards['caida_de_ronda']}",
            f"Limpias{awards['limpia']}",
            f"Rondas{awards['ronda']}",
        ]
    )
    rival = visitor.page.locator(".profile li").last
    expect(rival.locator("img")).to_have_attribute("src", f"/static/art/rivals/{view['rival']}.svg")
    expect(rival).to_contain_text(f"{found['wins']} ganada")
    visitor.assert_usable()
    lines = """(label) => {
        const range = document.createRange();
        range.selectNodeContents(label);
        return range.getClientRects().length;
    }"""
    assert visitor.page.locator(".totals dt", has_text="Abandonadas").evaluate(lines) == 1


def test_a_name_that_no_account_has_is_said_so(visit, embedded):
    visitor = visit(embedded, PHONE)
    visitor.excuse("status of 404")
    for query in ("?nombre=nadie+de+nada", "?nombre=%3Cb%3E", "?nombre=..", ""):
        visitor.page.goto(f"/jugador{query}")
        visitor.sees("No hay ninguna cuenta con ese nombre")


def test_a_bot_is_marked_and_can_be_hidden(visit, embedded):
    bot, reader = Player(embedded.url), visit(embedded, PHONE)
    bot.ask("POST", "/v1/me/bot", {"password": PASSWORD})
    bot.ask("POST", f"/v1/matches/{bot.start()}/abandon")
    bot.row()
    reader.sign_in(bot, "/tabla")
    own = reader.page.locator("tr[aria-current] th")
    expect(own).to_have_text(f"{bot.username}bot")
    reader.assert_usable()
    reader.page.goto("/tabla?bots=no")
    reader.sees("Los bots están ocultos")
    expect(reader.page.locator("tr .bot")).to_have_count(0)
    reader.press("Ver también los bots")
    own.get_by_role("link").click()
    reader.sees("En esta cuenta juega un programa")
