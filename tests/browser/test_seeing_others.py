"""The lobby: joining those who wait, watching a table, and finding a tournament."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support import Platform
from tests.support.platform_fixtures import UNLIMITED
from tests.support.playing import Player

from .test_strangers import live_matches, search
from .visitor import LINK_ERRORS, PHONE

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Its own, since a lobby shows all that goes on. Each test leaves it empty."""
    env = UNLIMITED | {"CUARENTA_TURN_SECONDS": 600, "CUARENTA_PAIRING_SECONDS": 0.5}
    with Platform("embedded", tmp_path_factory.mktemp("club"), env=env) as running:
        yield running


def strangers_at_play(club, *names):
    """The players by seat, and their match's path."""
    players = [Player(club.url, name) for name in names]
    game = {"anyone": True, "ruleset": "quito", "seats": len(names)}
    while True:
        with ThreadPoolExecutor() as pool:
            views = list(pool.map(lambda each: each.ask("POST", "/v1/matches", game), players))
        path = f"/v1/matches/{views[0]['id']}"
        if [each.ask("GET", path) for each in players][-1]["status"] == "playing":
            return {view["seat"]: each for view, each in zip(views, players, strict=True)}, path


def meet_and_leave(*visitors):
    for visitor in visitors:
        visitor.until(lambda v=visitor: v.page.locator(".seat.near").count(), "the table")
    assert len({visitor.match_id for visitor in visitors}) == 1
    assert all(len(live_matches(visitor)) <= 1 for visitor in visitors)
    visitors[0].page.request.post(
        f"/v1/matches/{visitors[0].match_id}/abandon",
        headers={"Authorization": f"Bearer {visitors[0].token}"},
    )


def test_one_tap_joins_somebody_who_waits(visit, club):
    looking, waiting = visit(club, SMALLEST), visit(club)
    looking.page.goto("/")
    looking.press("Jugar con alguien")
    looking.sees("Ahorita no hay mesas para mirar")
    looking.assert_usable()
    search(waiting, "Mano a mano")
    looking.sees("1 persona espera")
    looking.assert_usable()
    looking.press("Sentarme: Mano a mano")
    meet_and_leave(looking, waiting)


def test_somebody_who_stops_waiting_is_not_shown_as_waiting_to_themselves(visit, club):
    player = visit(club, SMALLEST)
    player.page.clock.install()
    search(player, "En parejas")
    stale = player.api_until("/v1/lobby", lambda lobby: lobby["waiting"])
    player.page.route("**/v1/lobby", lambda route: route.fulfill(json=stale))
    player.sees("Dejar de buscar")
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000 + 5"))
    player.press("Dejar de buscar")
    expect(player.page.locator(".count")).to_have_text(["Nadie espera todavía"] * 3)
    player.page.clock.resume()
    player.sees("1 persona espera")  # By now it can only be somebody else.


@pytest.mark.parametrize("taps", [1, 2], ids=["one switches", "both switch at once"])
def test_two_who_wait_for_different_games_are_shown_each_other_and_meet(visit, club, taps):
    one, other = visitors = visit(club, SMALLEST), visit(club)
    search(one, "Temporada")
    search(other, "Mano a mano")
    offers = [each.page.get_by_role("button", name="Cambiarme a") for each in visitors]
    for visitor, offer, game in zip(visitors, offers, ("Mano a mano", "Temporada"), strict=True):
        visitor.excuse(LINK_ERRORS)
        visitor.excuse("status of 409")  # The seat to give up may be gone already.
        expect(offer).to_have_text(f"Cambiarme a {game}")
    one.assert_usable()
    # Both taps are made before either request leaves.
    held = [visitor.hold(re.compile(r"/v1/matches$")) for visitor in visitors[:taps]]
    for visitor, offer, requests in zip(visitors, offers, held, strict=False):
        offer.click()
        visitor.until(lambda requests=requests: requests, "the request")
    for requests in held:
        requests[0].continue_()
    meet_and_leave(one, other)


def test_a_table_keeps_the_focus_as_the_list_changes_and_opens_by_keyboard(visit, club):
    players, path = strangers_at_play(club, "Rosa", "Luis")
    reader = visit(club, SMALLEST)
    reader.page.goto("/alguien")
    row = reader.page.get_by_role("link", name="Rosa")
    row.focus()
    others, other_path = strangers_at_play(club, "W" * 32, "محمد", "Ñañita", "Pepe")
    view = players[0].ask("GET", path)
    while not any(view["scores"]):
        view = (mover := players[view["turn"]]).ask("GET", path)
        play = max(view["legal"], key=lambda play: len(play["take"]))
        view = mover.ask("POST", f"{path}/plays", play | {"seq": view["seq"]})
    expect(row.locator("strong")).to_have_text([str(score) for score in view["scores"]])
    expect(reader.page.locator(".live-table")).to_have_count(2)
    expect(row).to_be_focused()
    reader.assert_usable()
    reader.page.keyboard.press("Enter")
    expect(reader.page).to_have_url(f"/mirar/{view['id']}")
    expect(reader.page.locator(".seat.near")).to_be_visible()

    reader.excuse(LINK_ERRORS)
    reader.page.go_back()
    row.focus()
    players[0].ask("POST", f"{path}/abandon")
    others[0].ask("POST", f"{other_path}/abandon")
    reader.sees("Ahorita no hay mesas para mirar")
    expect(reader.page.get_by_role("region", name="Mesas en vivo")).to_be_focused()


def test_an_organiser_lists_a_tournament_and_a_hidden_tab_hears_of_it_on_its_return(visit, club):
    organiser, reader = visit(club, SMALLEST), visit(club)
    reader.page.clock.install()
    reader.page.goto("/alguien")
    reader.sees("nadie ha anunciado un torneo")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    reader.page.evaluate(hide, True)
    organiser.sign_in(Player(club.url), "/torneos")
    organiser.page.get_by_label("Nombre del torneo").fill("<b>Copa</b> del barrio")
    organiser.page.get_by_label("Todos", exact=True).check()
    organiser.assert_usable()
    organiser.press("Crear el torneo")
    organiser.api_until("/v1/lobby", lambda lobby: lobby["tournaments"])

    asked = []
    reader.page.on("request", lambda request: asked.append(request.url))
    reader.page.clock.run_for(20_000)
    reader.page.evaluate("fetch('/v1/limits')")
    assert asked and not [url for url in asked if url.endswith("/v1/lobby")]
    reader.page.evaluate(hide, False)
    reader.page.get_by_role("link", name="<b>Copa</b> del barrio").click()
    expect(reader.page).to_have_url(organiser.page.url)


def test_it_reads_in_english_with_large_text_and_says_what_could_not_be_loaded(visit, club):
    reader = visit(club, SMALLEST)
    reader.context.add_init_script("localStorage['cuarenta.language'] = '\"en\"'")
    table = {"id": "a", "ruleset": "quito", "seats": 4, "tournament": None, "plays": 1}
    table |= {"players": ["W" * 32, None, "Rosa", "Luis"], "scores": [38, 20], "dealt_at": 0}
    waiting = [{"ruleset": "quito", "seats": 4, "players": 3}]
    lobby = {"waiting": waiting, "tables": [table], "tournaments": [], "unavailable": []}
    reader.page.route("**/v1/lobby", lambda route: route.fulfill(json=lobby))
    reader.page.goto("/alguien")
    reader.page.evaluate("document.documentElement.style.fontSize = '150%'")
    reader.sees("3 people are waiting")
    expect(reader.page.locator(".live-table")).to_contain_text(re.compile("Guest. and .Luis. 20"))
    reader.assert_usable()
    lobby |= {"tables": [], "unavailable": ["tables"]}
    reader.sees("The tables can't be shown for now")
    reader.sees("3 people are waiting")
