"""What a tournament shows to the people in its room: on their phones, and on the projector."""

import re

from playwright.sync_api import expect

from tests.support.playing import Player
from tests.support.waiting import wait_until

from .test_tournaments import choose
from .visitor import PHONE, boxes

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def make(organiser, entrants=(), **terms):
    """Its path in the API, and its link."""
    terms = {"name": "Copa", "format": "knockout", "ruleset": "quito", "seats": 2} | terms
    id = organiser.ask("POST", "/v1/tournaments", terms | {"cut": True})["id"]
    for player in entrants:
        player.ask("POST", f"/v1/tournaments/{id}/entries")
    return f"/v1/tournaments/{id}", f"/torneo/{id}"


def live_table(reader, path, game):
    def found():
        return [each for each in reader.ask("GET", path)["tables"] if each["game"] == game]

    return wait_until(found, f"chica {game}")[0]


def test_a_projector_shows_every_live_table(visit, unhurried):
    organiser, projector = Player(unhurried.url), visit(unhurried, PROJECTOR)
    path, link = make(organiser, [Player(unhurried.url) for _ in range(39)])
    organiser.ask("POST", f"{path}/start")
    page = projector.page
    page.clock.install()
    page.goto(link)
    shown = page.locator(".in-play li:visible")
    expect(shown).to_have_count(7)
    assert all(box["bottom"] <= 1080 for box in boxes(shown))
    [byes] = boxes(page.locator(".byes"))
    assert byes["height"] < boxes(shown)[0]["height"] / 2

    page.set_viewport_size({"width": 1000, "height": 400})
    expect(page.locator(".page-turner")).to_be_visible()
    seen = set()

    def has_seen_all():
        seen.update(shown.locator("footer span").all_text_contents())
        return len(seen) == 7

    projector.hurry(has_seen_all, "each table's turn on the screen")
    organiser.ask("POST", f"{path}/cancel")


def test_a_chica_of_a_series_leads_to_the_next_and_cancelling_ends_the_call(visit, unhurried):
    organiser, player, phone = Player(unhurried.url), Player(unhurried.url), visit(unhurried, PHONE)
    path, link = make(organiser, [organiser, player], best_of=3)
    organiser.ask("POST", f"{path}/start")
    first = live_table(organiser, path, game=1)
    phone.sign_in(player, f"/mesa/{first['match']}")
    winner = first["players"].index(player.username)
    organiser.ask("POST", f"{path}/settlements", {"match": first["match"], "winner": winner})
    phone.sees("La serie va 1–0.")
    phone.assert_usable()
    second = live_table(organiser, path, game=2)
    onward = phone.page.get_by_role("link", name="Jugar la chica 2")
    expect(onward).to_have_attribute("href", f"/mesa/{second['match']}")

    phone.press("Ver el torneo")
    expect(phone.alerts).to_contain_text("Tu mesa está lista")
    organiser.ask("POST", f"{path}/cancel")
    expect(phone.alerts).not_to_contain_text("Tu mesa está lista")
    expect(phone.page).to_have_url(re.compile(link))
    expect(phone.page.locator(".own-part")).to_be_hidden()


def test_an_entrant_is_told_of_a_lapsed_proposal_a_substitution_and_a_removal(visit, unhurried):
    host, rosa, luis, ana = (Player(unhurried.url) for _ in range(4))
    organiser, phone = visit(unhurried, PHONE), visit(unhurried, PHONE)
    # Over plain http a browser has no wake lock.
    phone.context.add_init_script("delete Navigator.prototype.wakeLock")
    path, link = make(host, seats=4)
    for one, other in ((rosa, luis), (luis, ana), (ana, luis)):
        one.ask("POST", f"{path}/entries", {"partner": other.username})
    phone.sign_in(rosa, link)
    phone.sees(f"Tu propuesta venció: {luis.username} se inscribió con otra persona")

    organiser.sign_in(host, link)
    organiser.press("Poner un suplente")
    organiser.page.get_by_role("combobox").select_option(ana.username)
    organiser.page.get_by_label("Nombre de quien entra").fill(rosa.username)
    organiser.press("Proponer el cambio")
    phone.sees(f"te propone entrar en lugar de {ana.username}")
    phone.press(f"Jugar con {luis.username}")
    phone.sees("Quita el bloqueo automático")
    organiser.sees(f"{rosa.username} entró en lugar de {ana.username}")

    pair = f"{luis.username} y {rosa.username}"
    choose(organiser, "Quitar una inscripción", pair, "Quitar")
    phone.sees("Quien organiza quitó tu inscripción")
    choose(organiser, "Readmitir una inscripción", pair, "Readmitir")
    expect(phone.page.get_by_label("Nombre de tu pareja")).to_be_visible()
    organiser.assert_usable()
