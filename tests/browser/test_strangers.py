"""Waiting for anybody, the clock at their table, and the ratings that come of it."""

import re
import time
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .test_pairs import play_by_api, play_together
from .visitor import LINK_ERRORS, PHONE

SEARCHING = "Buscando mesa"


def search(visitor, game):
    visitor.page.goto("/")
    visitor.press("Jugar con alguien")
    visitor.pause()
    visitor.page.get_by_role("button", name=f": {game}").click()
    expect(visitor.page).to_have_url(re.compile("/mesa/"))


def meet(visitors, game):
    """The visitors by seat, at a match that its deal has not ended."""
    while True:
        for visitor in visitors:
            search(visitor, game)
        assert len({visitor.match_id for visitor in visitors}) == 1
        path = f"/v1/matches/{visitors[0].match_id}"
        if visitors[0].api_until(path, lambda view: view["dealer"] is not None)["turn"] is not None:
            return {visitor.view()["seat"]: visitor for visitor in visitors}


def test_two_strangers_meet_and_are_rated(visit, unhurried):
    accounts = {visit(unhurried, PHONE): Player(unhurried.url) for _ in range(2)}
    for visitor, account in accounts.items():
        visitor.sign_in(account)
    people = meet(list(accounts), "Temporada")

    turn = people[0].view()["turn"]
    mover, other = people[turn], people[1 - turn]
    expect(mover.page.locator(".seat.far bdi")).to_have_text(accounts[other].username)
    for clock in (mover.page.locator(".seat.near .clock"), other.page.locator(".seat.far .clock")):
        expect(clock).to_have_text(re.compile(r"^\d+ s \+ 30 de reserva$"))
        expect(clock).to_be_in_viewport(ratio=1)
    expect(other.page.locator(".seat.near .reserve")).to_have_text("reserva: 30 s")
    expect(mover.alerts).to_be_empty()
    mover.assert_usable()

    # A whole match in browsers is test_pairs.py's, so here the API makes the plays in the middle.
    match = play_together(people, plays=4)["id"]
    for visitor in people.values():
        visitor.page.goto("about:blank")
    play_by_api(match, [accounts[people[seat]] for seat in (0, 1)], until=34)
    for visitor in people.values():
        visitor.page.goto(f"/mesa/{match}")
    winner = people[play_together(people)["winner"]]
    name = accounts[winner].username
    winner.sees("¡Ganaste!")
    winner.sees("Buscar otra mesa")
    rows = winner.api_until("/v1/ratings", lambda page: name in str(page))["rows"]
    rating = next(row["rating"] for row in rows if row["username"] == name)
    winner.sees(f"Tu puntaje: {rating} (+{rating - 1500})")
    winner.press("Ver los puntajes")
    own = winner.page.locator("tr[aria-current]")
    expect(own.locator(".points")).to_have_text(f"{rating}provisional")
    winner.assert_usable()
    winner.press("En parejas")
    expect(own).to_have_count(0)
    winner.press("Uno contra uno")
    winner.pause()
    own.get_by_role("link").click()
    expect(winner.page.locator(".rating strong")).to_have_text(str(rating))
    expect(winner.page.locator(".rating-graph")).to_have_accessible_name(re.compile(f"a {rating},"))
    winner.assert_usable()


def test_somebody_alone_is_offered_a_rival_named_as_one(visit, unhurried):
    player = visit(unhurried, PHONE)
    search(player, "Mano a mano")
    player.sees(SEARCHING)
    wait = player.match_id
    player.page.clock.set_system_time(time.time() + 21)
    player.sees("no es una persona, sino la computadora")
    player.assert_usable()
    player.press("Jugar contra la computadora")
    expect(player.page).not_to_have_url(re.compile(wait))
    view = player.view()
    assert view["rival"] and view["ruleset"] == "quito" and not view["strangers"]
    assert player.api(f"/v1/matches/{wait}")["status"] == "abandoned"


def live_matches(visitor):
    return visitor.api("/v1/me/matches?status=live")["matches"]


@pytest.mark.parametrize("company", [0, 1], ids=["alone", "at a table that goes on"])
def test_a_reload_keeps_the_search_and_going_elsewhere_ends_it(visit, unhurried, company):
    player, *others = visitors = [visit(unhurried, PHONE) for _ in range(1 + company)]
    for visitor in reversed(visitors):
        visitor.excuse(LINK_ERRORS)
        with visitor.page.expect_websocket() as opening:
            search(visitor, "En parejas")
        opening.value.wait_for_event("framereceived")
    path = f"/v1/matches/{player.match_id}/public"
    before = player.api(path)["view"]["seq"]
    player.page.reload()
    player.api_until(path, lambda now: now["view"]["seq"] > before)
    player.until(lambda: player.view()["status"] == "waiting", "a new seat")
    player.sees(SEARCHING)

    table = player.match_id
    player.press("Inicio")
    player.until(lambda: not live_matches(player), "the seat to go")
    player.page.goto(f"/mesa/{table}")
    player.press("Buscar otra vez")
    player.sees(SEARCHING)
    for visitor in (player, *others):
        visitor.press("Dejar de buscar")
        expect(visitor.page).to_have_url("/alguien")
        assert live_matches(visitor) == []


def test_going_elsewhere_before_the_socket_opens_ends_the_search(visit, start_platform):
    player = visit(start_platform("embedded", env={"CUARENTA_LAPSE_SECONDS": 600}), PHONE)
    player.page.route_web_socket("**/stream", lambda _: None)
    search(player, "Mano a mano")
    player.sees(SEARCHING)
    assert live_matches(player)
    player.press("Inicio")
    player.until(lambda: not live_matches(player), "the seat to go")


def test_the_search_goes_on_when_somebody_never_comes_and_ends_when_another_game_begins(
    visit, start_platform
):
    brief = {
        "CUARENTA_ARRIVAL_SECONDS": 8,
        "CUARENTA_PAIRING_SECONDS": 0.2,
        "CUARENTA_TURN_SECONDS": 600,
    }
    platform = start_platform("embedded", env=brief)
    player, account, other = visit(platform, PHONE), Player(platform.url), Player(platform.url)
    player.sign_in(account)
    search(player, "Temporada")
    first = player.match_id
    assert other.ask("POST", "/v1/matches", {"anyone": True})["id"] == first
    player.sees("Alguien no llegó a la mesa. Seguimos buscando.")
    expect(player.page).not_to_have_url(re.compile(first))
    assert player.view()["status"] == "waiting"

    for each in (account, other):
        table = each.ask("POST", "/v1/matches", {"anyone": True, "ruleset": "quito"})
        each.ask("GET", f"/v1/matches/{table['id']}")
    player.sees("Ya empezó tu otra partida")
    assert [match["id"] for match in live_matches(player)] == [table["id"]]


def test_ones_own_row_is_shown_before_its_page_comes(visit, unhurried):
    _, loser = accounts = [Player(unhurried.url) for _ in range(2)]
    for each in accounts:
        path = "/v1/matches/" + each.ask("POST", "/v1/matches", {"anyone": True})["id"]
        each.ask("GET", path)
    loser.ask("POST", f"{path}/abandon")
    player = visit(unhurried, PHONE)
    player.sign_in(loser, path.replace("/v1/matches", "/mesa"))
    player.sees(re.compile(r"Tu puntaje: 1\d+ \([-\u2212]\d+\)"))
    [own] = player.api(f"/v1/players/{quote(loser.username)}/ratings")["ratings"]

    best = {"rows": player.api("/v1/ratings?limit=1")["rows"], "next": None}
    player.page.route("**/v1/ratings?*", lambda route: route.fulfill(json=best))
    player.page.locator(".earned").click()
    row = player.page.locator("tr.early[aria-current]")
    expect(row).to_have_text(f"{own['rank']}{loser.username}{own['rating']}provisional1")


def test_a_slow_play_uses_the_reserve_and_leaving_loses_for_the_side(visit, start_platform):
    brief = {"CUARENTA_TURN_SECONDS": 1, "CUARENTA_RESERVE_SECONDS": 600}
    platform = start_platform("embedded", env=brief | {"CUARENTA_PAIRING_SECONDS": 0.2})
    people = meet([visit(platform, PHONE) for _ in range(4)], "En parejas")
    turn = people[0].view()["turn"]
    mover, partner, opponent = (people[(turn + after) % 4] for after in (0, 2, 1))
    clock = partner.page.locator(".seat.across .clock")
    expect(clock).to_have_text(re.compile(r"^5\d\d s de reserva$"))
    partner.assert_usable()
    mover.has_turn()
    # A page's clock errs up to a second ahead, so ask the server whether the reserve runs.
    mover.api_until(f"/v1/matches/{mover.match_id}", lambda v: v["deadline"] - time.time() < 599)
    mover.play_by_keyboard()
    expect(mover.page.locator(".reserve")).to_have_text(re.compile(r"^reserva: 5\d\d s$"))

    mover.press("Abandonar la partida")
    mover.sees("cuenta como derrota de tu lado")
    mover.press("Abandonar")
    expect(partner.ending).to_contain_text("Cuenta como derrota de tu lado")
    expect(opponent.ending).to_contain_text("Cuenta como victoria de tu lado")
