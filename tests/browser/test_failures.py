"""A failure looks like one, for as long as it lasts."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import LINK_ERRORS, PHONE, overlap


@pytest.fixture
def player(visit, embedded):
    visitor = visit(embedded, PHONE)
    visitor.excuse(LINK_ERRORS + "|status of 500")
    return visitor


def test_what_could_not_be_loaded_is_not_shown_as_empty(player, embedded):
    account = Player(embedded.url)
    account.start()
    player.sign_in(account)
    for screen, route, failure, loaded in (
        ("/", "**/v1/me/matches?*", "si tienes una partida", "Seguir jugando"),
        ("/rivales", "**/v1/me/rivals", "tu marca", "Aún no han jugado"),
    ):
        player.page.route(route, lambda route: route.fulfill(status=500))
        player.page.goto(screen)
        expect(player.page.locator(".fault")).to_contain_text(failure)
        expect(player.page.get_by_text(loaded)).to_have_count(0)
        player.assert_usable()
        player.page.unroute(route)
        player.press("Intentar otra vez")
        player.sees(loaded)


def test_an_own_row_that_could_not_be_loaded_is_said_to_be_missing(player):
    player.sign_up()
    player.page.route("**/v1/seasons/*/me", lambda route: route.fulfill(status=500))
    player.press("La tabla")
    player.sees("No pudimos cargar tu puesto")


def test_the_offline_notice_lasts_as_long_as_the_outage_and_screens_recover(player):
    player.page.clock.install()
    player.sign_up()
    player.sit()
    player.context.set_offline(True)
    expect(player.alerts).to_contain_text("El tiempo de tu partida puede seguir corriendo")
    assert not overlap(player.alerts, player.page.locator(".bar"))
    expect(player.page.locator(".seat.near")).to_be_in_viewport(ratio=1)
    player.assert_usable()

    player.press("Volver")
    fault = player.page.get_by_text("No pudimos ver si tienes una partida en juego")
    player.hurry(fault.is_visible, "the last attempt")
    expect(player.alerts).to_contain_text("reconectando")
    assert not overlap(player.alerts, player.page.locator("#masthead"))
    player.context.set_offline(False)
    player.sees("Seguir jugando")
    expect(player.alerts).to_be_empty()


UNAVAILABLE = json.dumps({"error": {"code": "unavailable", "message": "Any words."}})


def test_a_late_rival_is_announced_until_the_next_update(player):
    sockets, held = [], []
    player.page.route_web_socket(
        "**/stream", lambda socket: sockets.append((socket, socket.connect_to_server()))
    )
    player.sit()
    before, opened = player.view(), len(sockets)
    page, server = sockets[-1]

    server.on_message(lambda frame: (held.append if "view" in frame else page.send)(frame))
    player.play_by_keyboard()
    player.until(lambda: held, "the next update")
    page.send(UNAVAILABLE)
    page.send(UNAVAILABLE)
    expect(player.alerts).to_have_text(
        "El rival no está disponible por ahora. Tu partida está a salvo y seguirá sola."
    )
    expect(player.page.locator(".seat.near")).to_be_in_viewport(ratio=1)
    player.assert_usable()

    server.on_message(page.send)
    for frame in held:
        page.send(frame)
    expect(player.alerts).to_be_empty()
    player.has_turn()
    player.assert_shows(player.view())
    assert player.own_plays_since(before) == 1
    assert len(sockets) == opened


def test_a_late_rival_is_announced_in_english_and_only_at_the_table(player):
    sockets = []

    def relay(socket):
        socket.connect_to_server()
        sockets.append(socket)

    player.page.route_web_socket("**/stream", relay)
    player.sit()
    opened = len(sockets)
    player.press("Ajustes")
    player.page.get_by_label("English").click()
    player.press("Close")
    player.until(lambda: len(sockets) > opened, "the English table's socket")
    player.has_turn()
    sockets[-1].send(UNAVAILABLE)
    expect(player.alerts).to_contain_text("The rival is unavailable just now. Your match is safe")
    player.press("Back")
    expect(player.alerts).to_be_empty()


def test_an_error_screen_goes_when_the_outage_does(player):
    player.page.goto("/")
    player.sees("Te espera")
    player.context.set_offline(True)
    player.press("La tabla")
    player.sees("No hay conexión con el servidor")
    player.context.set_offline(False)
    player.sees("Ganada (G), 3 puntos")


def test_a_play_that_hangs_says_so(player):
    player.sit()
    before, plays = player.view(), player.hold("**/plays")
    player.play_by_keyboard()
    expect(player.page.locator(".status")).to_have_text("Enviando tu jugada…")
    player.until(lambda: plays, "the play")[0].continue_()
    player.has_turn()
    assert player.own_plays_since(before) == 1


def test_changing_language_offline_keeps_the_table(player):
    player.page.clock.install()
    player.sit()
    view, failures = player.view(), []
    player.page.on("requestfailed", lambda request: failures.append(request.url))
    player.context.set_offline(True)
    player.press("Ajustes")
    player.page.get_by_label("English").click()
    player.press("Close")
    expect(player.alerts).to_contain_text("reconnecting")
    player.hurry(lambda: sum(url.endswith(view["id"]) for url in failures) >= 6, "every attempt")
    player.assert_shows(view)

    player.context.set_offline(False)
    expect(player.page.get_by_role("heading", level=1)).to_have_text("The table")
    assert player.has_turn()
    player.assert_shows(view)


def test_a_screen_whose_code_was_lost_on_the_way_loads_at_the_next_try(player):
    player.page.route("**/screens-*.js", lambda route: route.abort())
    player.page.goto("/")
    player.page.evaluate("window.sameDocument = true")
    player.press("Aprende")
    player.sees("No hay conexión con el servidor")
    player.page.unroute("**/screens-*.js")
    player.press("Intentar otra vez")
    player.sees("Las reglas")
    assert player.page.evaluate("window.sameDocument")
