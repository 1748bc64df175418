"""What the player has backed out of is not done when the network returns."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import LINK_ERRORS, PASSWORD


@pytest.fixture
def player(visit, embedded):
    visitor = visit(embedded)
    visitor.excuse(LINK_ERRORS)
    visitor.page.clock.install()
    visitor.sign_in(Player(embedded.url))
    return visitor


def tap_offline(player, name, path):
    player.context.set_offline(True)
    with player.page.expect_event("requestfailed", lambda request: request.url.endswith(path)):
        player.press(name)


def changes_sent_on_return(player):
    """The page's own count, taken after any retry that it still had in mind has come due."""
    player.page.evaluate("""() => {
      const send = fetch;
      window.changes = 0;
      window.fetch = (url, init) => {
        if (!["GET", "HEAD"].includes(init.method)) changes++;
        return send(url, init);
      };
    }""")
    player.context.set_offline(False)
    player.page.clock.run_for(10_000)
    return player.page.evaluate("changes")


def close_dialog(player, name):
    player.press(name)
    expect(player.page.locator("dialog")).to_have_count(0)


def test_playing_on_takes_back_a_leave_that_was_not_sent(player):
    player.sit()
    player.press("Abandonar la partida")
    tap_offline(player, "Abandonar", "/abandon")
    close_dialog(player, "Seguir jugando")
    assert changes_sent_on_return(player) == 0
    assert player.view()["status"] == "playing"


def test_closing_the_dialog_takes_back_the_deletion_of_an_account(player):
    player.page.goto("/cuenta")
    player.press("Eliminar mi cuenta")
    player.page.get_by_role("dialog").get_by_label("Contraseña").fill(PASSWORD)
    tap_offline(player, "Eliminar para siempre", "/v1/me")
    close_dialog(player, "Cerrar")
    assert changes_sent_on_return(player) == 0
    assert player.api("/v1/me")["username"]


def test_the_last_rival_that_was_tapped_is_the_one_that_is_played(player):
    first, second, *_ = player.api("/v1/rivals")["rivals"]
    player.press("Rivales")
    player.sees(second["name"])
    tap_offline(player, f"Jugar contra {first['name']}", "/v1/matches")
    player.press(f"Jugar contra {second['name']}")
    player.context.set_offline(False)
    player.has_turn()
    assert [each["rival"] for each in player.api("/v1/me/matches")["matches"]] == [second["id"]]


def test_leaving_the_screen_takes_back_a_start_that_was_not_sent(player):
    player.sees("Te espera")
    tap_offline(player, "Jugar", "/v1/matches")
    player.page.locator(".who").click()
    player.sees("Cambiar contraseña")
    assert changes_sent_on_return(player) == 0
    assert player.api("/v1/me/matches")["matches"] == []
