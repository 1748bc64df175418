"""What becomes of a match while the player is on another screen."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import PHONE


def test_a_warning_above_another_table_says_which_match_it_is_about(visit, embedded):
    player = visit(embedded, PHONE)
    player.sit()
    first = player.view()
    nearly_lost = first | {"deadline": time.time() + 110}
    player.page.route(f"**/v1/matches/{first['id']}", lambda route: route.fulfill(json=nearly_lost))
    player.sit()
    expect(player.alerts).to_contain_text("Te toca en otra partida")
    expect(player.page).to_have_title(re.compile("Te toca en otra partida"))
    player.press("Ir a esa mesa")
    expect(player.page).to_have_url(f"/mesa/{first['id']}")


@pytest.mark.parametrize("answer", ["Ver cómo terminó", "Cerrar"])
def test_a_forfeit_away_from_the_table_is_announced_until_it_is_answered(
    visit, start_platform, answer
):
    platform = start_platform("embedded", env={"CUARENTA_IDLE_SECONDS": 2})
    account, player = Player(platform.url), visit(platform, PHONE)
    player.sign_in(account, "/aprende")
    view = account.ask("GET", f"/v1/matches/{account.start()}")
    player.serve_modules()
    # As a table does when it is shown. Opening one could take longer than the time allowed.
    note = "async (view) => (await import('/source/js/match/watch.js')).watch(view)"
    player.page.evaluate(note, view | {"status": "playing", "outcome": None})
    for _ in range(2):
        expect(player.alerts).to_contain_text("Se te acabó el tiempo en una partida")
        player.page.reload()
    player.assert_usable()
    player.press(answer)
    if answer != "Cerrar":
        expect(player.ending).to_contain_text("Se te acabó el tiempo")
    expect(player.alerts).to_be_empty()
    player.page.goto("/aprende", wait_until="networkidle")
    expect(player.alerts).to_be_empty()


def test_a_friend_who_leaves_meanwhile_is_news_and_ones_own_leaving_is_not(visit, embedded):
    account, friend, player = Player(embedded.url), Player(embedded.url), visit(embedded)
    player.sign_in(account)
    for leaver in (account, friend):
        first = account.ask("POST", "/v1/matches", {"friend": True})
        friend.ask("POST", f"/v1/invites/{first['invite']}")
        player.page.goto(f"/mesa/{first['id']}")
        expect(player.hand.locator("button")).to_have_count(5)
        player.press("Volver")
        player.sees("Tienes una partida en juego")
        leaver.ask("POST", f"/v1/matches/{first['id']}/abandon")
        player.page.reload()
        player.page.wait_for_function("() => localStorage['cuarenta.watched'] === '[]'")
        news = "Una partida tuya terminó mientras no estabas"
        assert (news in player.alerts.text_content()) == (leaver is friend)
