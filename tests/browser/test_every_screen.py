"""Each route in English: under axe-core, by keyboard alone, at 320 px and with large text."""

import re
import secrets
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .measures import (
    DESKTOP,
    UPRIGHT,
    assert_legible,
    assert_tab_reaches_all,
    enter,
    give_credentials,
    in_each_setting,
    reading,
)
from .visitor import PHONE, boxes

MAIN = Path(__file__).parents[2] / "web/js/main.js"

# The addresses to look at for each route of main.js. `club` fills in the braces.
FOR_A_VISITOR = {
    "/": ["/"],
    "/entrar": ["/entrar"],
    "/registro": ["/registro"],
    "/recuperar": ["/recuperar"],
    "/invitacion/*": ["/invitacion/{invite}"],
    "/mirar/*": ["/mirar/{live}"],
    "/aprende": ["/aprende"],
    "/aprende/*": ["/aprende/caida"],
    "/reto": ["/reto"],
    "/reglas": ["/reglas"],
    "/privacidad": ["/privacidad"],
    "/torneo/*": ["/torneo/{knockout}", "/torneo/{swiss}"],
    "*": ["/no-such-page"],
}
FOR_AN_ACCOUNT = {
    "/": ["/"],
    "/cuenta": ["/cuenta"],
    "/mesa/*": ["/mesa/{live}", "/mesa/{waiting}", "/mesa/{won}"],
    "/invitacion": ["/invitacion"],
    "/alguien": ["/alguien"],
    "/armar": ["/armar"],
    "/rivales": ["/rivales"],
    "/tabla": ["/tabla"],
    "/tabla/*": ["/tabla/{season}"],
    "/puntaje": ["/puntaje"],
    "/puntaje/*": ["/puntaje/parejas"],
    "/jugador": ["/jugador?nombre={name}"],
    "/historial": ["/historial"],
    "/repeticion/*": ["/repeticion/{won}?jugada=3"],
    "/torneos": ["/torneos"],
    "/torneo/*": ["/torneo/{open}", "/torneo/{swiss}"],
}
AFTER_SIGNING_UP = "/codigo"


def test_no_route_is_left_out():
    routes = re.findall(r'^\s+"([/*][^"]*)":', MAIN.read_text(), re.MULTILINE)
    assert set(routes) == {*FOR_A_VISITOR, *FOR_AN_ACCOUNT, AFTER_SIGNING_UP}


@pytest.fixture(scope="module")
def club(unhurried):
    """An account with something to show on each screen, and what the addresses need."""
    player = Player(unhurried.url)
    while (won := player.play(player.start()))["winner"] != 0:
        pass
    player.row()
    waiting = player.ask(
        "POST", "/v1/matches", {"others": ["friend", "nina", "friend"], "ruleset": "quito"}
    )

    def tournament(format, starts):
        body = {
            "name": "Copa de las Fiestas de Quito",
            "format": format,
            "ruleset": "quito",
            "seats": 2,
        }
        id = player.ask("POST", "/v1/tournaments", body)["id"]
        for _ in range(4):
            Player(unhurried.url).ask("POST", f"/v1/tournaments/{id}/entries", {})
        if starts:
            player.ask("POST", f"/v1/tournaments/{id}/start")
        return id

    return player, {
        "name": quote(player.username),
        "season": player.ask("GET", "/v1/seasons")["seasons"][0]["id"],
        "won": won["id"],
        "live": player.start(),
        "waiting": waiting["id"],
        "invite": waiting["invite"],
        "open": tournament("knockout", starts=False),
        "knockout": tournament("knockout", starts=True),
        "swiss": tournament("swiss", starts=True),
    }


def assert_open_to_all(visitor):
    expect(visitor.page.locator("body:not(.loading) main h1")).to_be_visible()
    visitor.assert_usable()
    assert_tab_reaches_all(visitor)
    assert_legible(visitor, (UPRIGHT, DESKTOP))


def addresses(routes):
    return pytest.mark.parametrize("address", [each for some in routes.values() for each in some])


@addresses(FOR_A_VISITOR)
def test_a_visitors_screen(visit, unhurried, club, address):
    visitor = reading(visit(unhurried, PHONE), "en")
    visitor.excuse("status of 404")
    visitor.page.goto(address.format(**club[1]))
    assert_open_to_all(visitor)


@addresses(FOR_AN_ACCOUNT)
def test_an_accounts_screen(visit, unhurried, club, address):
    visitor, (player, blanks) = reading(visit(unhurried, PHONE), "en"), club
    enter(visitor, player, "/reglas")
    visitor.page.goto(address.format(**blanks))
    assert_open_to_all(visitor)


def test_a_new_accounts_recovery_code(visit, unhurried):
    visitor = reading(visit(unhurried, PHONE), "en")
    visitor.page.goto("/registro")
    give_credentials(visitor, f"Ñaña {secrets.token_hex(3)}")
    expect(visitor.page).to_have_url(re.compile(AFTER_SIGNING_UP))
    expect(visitor.page.locator(".code")).to_be_visible()
    assert_open_to_all(visitor)


@pytest.mark.parametrize(
    ("address", "opener"),
    [
        ("/cuenta", "Delete my account"),
        ("/rivales", "Play"),
        ("/mesa/{won}", "Verify the deal"),
        ("/torneo/{open}", "Start the tournament"),
        ("/torneo/{swiss}", "Settle"),
    ],
)
def test_a_dialog_takes_the_focus_and_gives_it_back(visit, unhurried, club, address, opener):
    visitor, (player, blanks) = reading(visit(unhurried, PHONE), "en"), club
    enter(visitor, player, address.format(**blanks))
    button = visitor.page.get_by_role("main").get_by_role("button", name=opener).first
    button.press("Enter")
    expect(visitor.page.locator("dialog[open]:focus-within")).to_be_visible()
    assert_open_to_all(visitor)
    visitor.page.keyboard.press("Escape")
    expect(button).to_be_focused()


def test_the_standings_name_the_strongest_rival_beaten(visit, unhurried, club):
    visitor = visit(unhurried, PHONE)
    enter(visitor, club[0], "/tabla")
    own = visitor.page.locator("tr[aria-current]")
    expect(own).to_contain_text("Venció a Panchito Yánez, nivel 1")
    for _ in in_each_setting(visitor, [UPRIGHT]):
        rank, name, *figures = boxes(own.locator("> *"))
        assert rank["top"] == name["top"] and len({each["top"] for each in figures}) == 1
    with visitor.page.expect_download() as download:
        visitor.press("Descargar la tabla (CSV)")
    assert ";Panchito Yánez;1" in download.value.path().read_text()
