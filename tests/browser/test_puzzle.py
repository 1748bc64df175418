"""The daily puzzle, played on its screen."""

import json
from collections import Counter
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support import Platform, wait_until
from tests.support.calendar import Calendar
from tests.support.platform_fixtures import UNLIMITED
from tests.support.playing import Player

from .measures import ON_ITS_SIDE, faults_of
from .visitor import LINK_ERRORS, PHONE, boxes

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}
NOON = datetime.fromisoformat("2027-01-06T12:00-05:00")
MIDNIGHT = NOON + timedelta(hours=12)
MANY_CAPTURES = datetime.fromisoformat("2029-12-14T12:00-05:00")


@pytest.fixture(scope="module")
def dated(tmp_path_factory):
    """A platform whose puzzle is the same on whatever day the tests run."""
    calendar = Calendar(tmp_path_factory.mktemp("calendar"), NOON)
    with Platform("embedded", tmp_path_factory.mktemp("dated"), env=UNLIMITED | calendar.env) as it:
        yield it, calendar


@pytest.fixture
def site(dated):
    platform, calendar = dated
    calendar.move_to(NOON)
    return platform


class Solver:
    """Asks the API what to play, with no token, and plays that on the visitor's page."""

    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        puzzle = visitor.context.request.get("/v1/puzzles/today").json()
        self.path, self.view = f"/v1/puzzles/{puzzle['id']}", puzzle["view"]
        self.wrong = max(self.view["legal"], key=lambda play: len(play["take"]))
        self.best = self.ask("answers", self.wrong)["best"]
        self.advice = self.page.locator(".advice")

    def ask(self, part, body):
        return self.visitor.context.request.post(f"{self.path}/{part}", data=body).json()

    def play(self, play):
        self.visitor.has_turn()
        self.visitor.pause()
        self.visitor.hand.locator(f"[data-card='{play['card']}']").click()

    def win(self):
        rest = self.ask("lines", {"plays": [self.best]})["rest"]
        for play in (self.best, *(step["play"] for step in rest[::2])):
            self.play(play)
        self.visitor.sees("¡Ganaste!")


def test_a_guest_sees_why_a_try_loses_then_wins_and_shares_over_plain_http(visit, site):
    guest = visit(site, SMALL_PHONE)
    solver, page = Solver(guest), guest.page
    page.goto(site.url.replace("127.0.0.1", "laptop.test"))
    guest.press("El reto del día")
    guest.has_turn()
    guest.assert_shows(solver.view)
    guest.assert_usable()
    expect(page.locator(".seen .gap")).to_have_count(solver.view["held"][1 - solver.view["seat"]])
    assert max(box["bottom"] for box in boxes(guest.hand.locator("button"))) <= 640

    solver.play(solver.wrong)
    expect(solver.advice).to_contain_text("Esa pierde.")
    expect(solver.advice).to_contain_text("Mama Rosa te cae con")
    expect(solver.advice.get_by_role("status")).to_be_in_viewport(ratio=0.9)
    guest.press("Ver cómo")
    expect(page.locator(".far .score")).to_have_text("40")
    guest.assert_usable()
    page.reload()
    expect(page.locator(".far .score")).to_have_text("40")

    guest.press("Otra vez")
    guest.sees("Ya probaste con")
    solver.win()
    expect(page.locator(".near .score")).to_have_text("40")
    page.reload()
    guest.press("Compartir")
    assert page.get_by_role("textbox").input_value().splitlines() == [
        "Cuarenta: el reto del 6 de enero",
        "🟥🟩 Resuelto en 2 intentos",
        page.url,
    ]
    assert page.evaluate("navigator.clipboard") is None
    guest.press("Copiar")
    guest.sees("Resultado copiado.")
    guest.assert_usable()


def test_an_accounts_first_answer_counts_on_every_device(visit, site):
    account, first, second = Player(site.url), visit(site), visit(site)
    solver, asked = Solver(first), []
    first.page.on("request", lambda request: asked.append(request.url))
    first.sign_in(account, "/reto")
    first.sees("para tu racha vale el primer intento")
    assert not [url for url in asked if solver.path in url]
    second.sign_in(account, "/reto")
    second.has_turn()

    solver.win()
    first.sees("Racha: 1 día")
    Solver(second).play(solver.wrong)
    second.sees("Esa pierde.")
    second.sees("Racha: 1 día")
    second.press("Otra vez")
    second.press("Compartir")
    assert "🟩 ¡A la primera!\nRacha: 1 día" in second.page.get_by_role("textbox").input_value()


def test_signing_up_from_the_result_leads_back_to_the_puzzle(visit, site):
    guest = visit(site)
    guest.page.goto("/reto")
    Solver(guest).win()
    guest.press("Compartir")
    guest.press("Crear cuenta")
    guest.give_credentials("La del reto")
    guest.press("Ya lo guardé")
    guest.sees("para tu racha vale el primer intento")


def test_on_a_phone_on_its_side_the_task_and_the_hand_are_both_in_sight(visit, site, dated):
    _, calendar = dated
    calendar.move_to(MANY_CAPTURES)
    guest = visit(
        site, PHONE | {"viewport": dict(zip(("width", "height"), ON_ITS_SIDE, strict=True))}
    )
    solver = Solver(guest)
    guest.page.goto("/reto")
    guest.has_turn()
    (card, captures), *_ = Counter(play["card"] for play in solver.view["legal"]).most_common()
    assert captures > 2
    for part in (solver.advice, guest.hand):
        expect(part).to_be_in_viewport(ratio=0.99)
    guest.hand.locator(f"[data-card='{card}']").tap()
    expect(guest.options).to_have_count(captures)
    for part in (solver.advice, guest.hand, *guest.options.all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert not faults_of(guest)


def test_the_solution_is_shown_by_keyboard_and_is_no_win(visit, site):
    guest = visit(site)
    solver, page = Solver(guest), guest.page
    page.goto("/reto")
    guest.has_turn()
    page.keyboard.press(str(solver.view["hand"].index(solver.wrong["card"]) + 1))
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Solución").press("Enter")
    expect(page.locator(".near .score")).to_have_text("40")
    page.keyboard.press("Home")
    assert guest.cards(".hand.near") == sorted(solver.view["hand"])
    assert len(guest.cards(".hand.far")) == len(solver.view["hand"])
    expect(solver.advice).to_contain_text(f"Se gana con {solver.best['card'][0]}")
    guest.press("Ajustes")
    page.get_by_label("English").click()
    guest.press("Close")
    guest.press("Share")
    assert "🟥 It beat me today" in page.get_by_role("textbox").input_value()


def test_a_slip_after_the_right_play_is_explained_and_taken_back(visit, site):
    guest = visit(site)
    guest.excuse("status of 401")
    solver, page = Solver(guest), guest.page
    lapsed = json.dumps({"token": "ended-a-week-ago", "username": None})
    page.goto("/reto")
    page.evaluate("(session) => localStorage['cuarenta.session'] = session", lapsed)
    page.add_init_script("navigator.share = async (data) => { window.shared = data.text }")
    page.reload()
    line = solver.ask("lines", {"plays": [solver.best]})
    slip = next(
        play
        for play in line["steps"][-1]["legal"]
        if solver.ask("lines", {"plays": [solver.best, play]})["winner"] != solver.view["seat"]
    )
    solver.play(solver.best)
    solver.play(slip)
    guest.sees("Se te escapó.")
    guest.press("Otra vez")
    guest.sees("¡Esa es!")
    for step in line["rest"][::2]:
        solver.play(step["play"])
    guest.press("Compartir")
    guest.press("Enviar")
    assert "🟩 ¡A la primera!" in page.evaluate("window.shared")


def test_a_play_that_could_not_be_sent_can_be_made_again(visit, site):
    guest = visit(site)
    guest.excuse(LINK_ERRORS)
    solver = Solver(guest)
    guest.page.goto("/reto")
    guest.page.route("**/lines", lambda route: route.abort())
    solver.play(solver.best)
    expect(guest.notice).not_to_be_empty()
    guest.page.unroute("**/lines")
    solver.win()
    guest.press("Compartir")
    assert "🟩 ¡A la primera!" in guest.page.get_by_role("textbox").input_value()


def test_the_page_turns_at_midnight_but_not_under_a_players_hand(visit, site, dated):
    _, calendar = dated
    calendar.move_to(MIDNIGHT - timedelta(minutes=10))
    idle, busy = visit(site), visit(site)
    solver = Solver(busy)
    # The page sets its clock by this header, which the server renews once a second.
    wait_until(lambda: " 04:5" in busy.context.request.get("/").headers["date"], "the new time")
    for visitor in (idle, busy):
        visitor.page.clock.install()
        visitor.page.goto("/reto")
        visitor.sees("6 de enero")
    busy.page.clock.fast_forward("09:00")
    calendar.move_to(MIDNIGHT + timedelta(seconds=1))
    solver.play(solver.best)
    busy.sees("¡Esa es!")
    busy.page.clock.fast_forward(2000)
    busy.sees("6 de enero")

    for visitor in (idle, busy):
        visitor.page.clock.fast_forward("10:30")
        visitor.sees("7 de enero")
        visitor.assert_shows(Solver(visitor).view)


def test_it_is_played_and_shared_under_a_path_prefix(visit, start_platform, tmp_path):
    env = Calendar(tmp_path, NOON).env | {"CUARENTA_PUBLIC_URL": "https://club.test/naipes"}
    guest = visit(start_platform("embedded", env=env))
    guest.page.goto("/naipes/")
    guest.press("El reto del día")
    Solver(guest).win()
    guest.press("Compartir")
    shared = guest.page.get_by_role("textbox").input_value()
    assert shared.endswith("\nhttps://club.test/naipes/reto")
