"""Whole matches, and the table's controls."""

import json
import re

from playwright.sync_api import expect

from tests.support import run_cuarenta

from .visitor import PHONE


def test_a_guest_plays_a_whole_match_by_mouse(visit, embedded):
    guest = visit(embedded)
    guest.sit()
    guest.sees("Invitado: no se guarda")
    while guest.has_turn():
        guest.assert_shows(guest.view())
        guest.play_out(guest.play_by_mouse, plays=7)

    view = guest.view()
    assert view["status"] == "finished"
    title = "¡Ganaste!" if view["winner"] == 0 else "Ganó Panchito Yánez"
    expect(guest.ending.get_by_role("heading")).to_have_text(title)
    expect(guest.ending.locator(".final strong")).to_have_text([str(n) for n in view["scores"]])
    guest.sees("esta partida no se guarda")
    events = guest.api(f"/v1/matches/{view['id']}/events")["events"]
    kind = [event for event in events if event["type"] == "award"][-1]["kind"]
    award = kind.replace("caida", "caída").replace("carton", "cartón").replace("_", " ")
    expect(guest.ending).to_contain_text(f"Se decidió con {award}")
    for kind, lines in (("card_played", ".play"), ("award", ":is(.award, .refusal)")):
        happened = sum(event["type"] == kind for event in events)
        expect(guest.page.locator(f".log-lines {lines}")).to_have_count(happened)
    guest.assert_usable()

    guest.press("Revancha")
    expect(guest.page).not_to_have_url(re.compile(view["id"]))
    assert guest.view()["rival"] == view["rival"]


def test_from_signing_up_through_a_match_by_keyboard_to_the_standings(visit, embedded, tmp_path):
    player = visit(embedded)
    name = player.sign_up()
    player.sit()
    player.play_out(player.play_by_keyboard)
    view = player.view()
    assert view["status"] == "finished"
    won = view["winner"] == 0
    expect(player.ending.get_by_role("heading")).to_be_focused()

    player.api_until("/v1/seasons/current/me", lambda me: me["row"])
    player.press("3 puntos para la tabla" if won else "1 punto para la tabla")
    own = player.page.locator("tr[aria-current]")
    expect(own.get_by_role("link")).to_have_text(name)
    expect(own.locator(".beaten")).to_have_text(["Venció a Panchito Yánez, nivel 1"] if won else [])
    assert int(own.locator(".points").text_content()) >= view["season_points"]

    player.press("Rivales")
    poster = player.page.locator(f".rival:has([src$='/{view['rival']}.svg'])")
    expect(poster).to_contain_text(re.compile("[1-9] " + ("ganada" if won else "perdida")))
    player.press("Historial")
    player.page.locator(".matches a").first.click()
    with player.page.expect_download() as download:
        player.press("Descargar el registro")
    download.value.save_as(tmp_path / "record.json")
    link = player.page.get_by_label("Enlace de la partida").input_value()
    replayed = run_cuarenta("replay", "--json", tmp_path / "record.json", link)
    scores = [json.loads(line).get("scores") for line in replayed.stdout.splitlines()]
    assert scores == [view["scores"]] * 2

    stranger = visit(embedded)
    stranger.page.goto(link)
    stranger.press("Al final")
    expect(stranger.page.locator(".near .score")).to_have_text(str(view["scores"][0]))
    expect(stranger.page.locator(".seat.near")).to_contain_text(name)
    expect(stranger.page.get_by_text("El profe dice")).to_have_count(0)


def test_the_player_picks_among_captures(visit, embedded):
    player = visit(embedded)
    player.page.goto("/aprende/elige")
    player.has_turn()
    six = player.hand.get_by_role("button", name="6 de diamantes: tiene 2 jugadas")
    six.hover()
    expect(player.page.locator(".taken")).to_have_count(3)
    six.click()
    player.press("6 de picas")
    player.sees("Casi.")
    assert player.cards(".places") == ["2H", "4C"]

    player.press("Intentar otra vez")
    player.has_turn()
    for key in ("2", "Enter", "ArrowRight"):
        player.page.keyboard.press(key)
    player.options.first.dispatch_event("pointerenter")
    expect(player.page.locator(".taken")).to_have_count(2)
    player.options.first.hover()
    expect(player.page.locator(".taken")).to_have_count(1)
    player.page.keyboard.press("Enter")
    player.sees("¡Eso es!")
    assert player.cards(".places") == ["6S"]


def test_each_lesson_is_passed_by_touch_and_a_first_tap_plays_nothing(visit, embedded):
    player = visit(embedded, PHONE)
    player.page.goto("/aprende/caida")
    for card in ("7D", "7D", "6D", "6D", "7D", "5C", "JH"):
        player.has_turn()
        player.pause()
        player.page.locator(f".hand [data-card='{card}']").tap()
        expect(player.page.locator(".taken").first).to_be_visible()
        assert card in player.cards(".hand.near")
        player.options.last.tap()
        player.sees("¡Eso es!")
        player.pause()
        player.page.locator(".prompt a").tap()
    expect(player.page).to_have_url(re.compile("/aprende/parejas$"))
    player.press("Volver")
    expect(player.page.locator(".badge.done")).to_have_count(7)


def test_leaving_asks_first_and_earns_nothing(visit, embedded):
    player = visit(embedded, PHONE)
    player.sign_up()
    player.sit()
    player.press("Abandonar la partida")
    player.sees("Abandonar da 0 puntos")
    player.assert_usable()
    player.press("Seguir jugando")
    assert player.view()["status"] == "playing"

    player.press("Volver")
    player.press("Seguir jugando")
    player.has_turn()
    player.leave()
    player.sees("0 puntos para la tabla")
    expect(player.ending.get_by_role("heading")).to_be_focused()
    assert player.view()["abandoned"] == 0
