"""A club's evening, in which things go wrong and the organiser puts them right from a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .test_pairs import play_by_api
from .test_tournaments import api_path, choose, create, start, tables_of
from .visitor import LINK_ERRORS, PHONE

# Chromium has no motor to shake, and gives a page with no screen no wake lock.
SPY = """{
    window.felt = { vibrations: 0, notes: 0, locks: 0 };
    navigator.vibrate = () => felt.vibrations++;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { felt.notes++; start.call(this, at) };
    navigator.wakeLock.request = async () => (felt.locks++, { release: () => felt.locks-- });
}"""


class Club:
    """Those who play through the API."""

    def __init__(self, url, link):
        self.url, self.path, self.members = url, api_path(link), {}

    def join(self):
        player = Player(self.url)
        self.members[player.username] = player
        return player

    def enter_pair(self):
        pair = self.join(), self.join()
        for one, other in (pair, pair[::-1]):
            one.ask("POST", f"{self.path}/entries", {"partner": other.username})
        return pair

    def turn_up(self, tables, without=None):
        for table in tables:
            for name in set(table["players"]) - {without}:
                self.members[name].ask("GET", f"/v1/matches/{table['match']}")

    def cut(self, table):
        path = f"/v1/matches/{table['match']}"
        for name in table["players"]:
            view = self.members[name].ask("GET", path)
            if view["seat"] in view["to_cut"]:
                self.members[name].ask("POST", f"{path}/cut", {"text": "corto"})

    def play(self, tables):
        for table in tables:
            self.cut(table)
            play_by_api(table["match"], [self.members[name] for name in table["players"]])


def begin_round(organiser, link, round):
    organiser.press(f"Empezar la fecha {round}")
    organiser.press("Empezar")
    return tables_of(organiser, link, round, count=3)


def table_of(player, tables):
    return next(table for table in tables if player.username in table["players"])


@pytest.mark.timeout(900)
def test_a_whole_evening(visit, start_platform):
    platform = start_platform("cluster", replicas=2, env={"CUARENTA_ARRIVAL_SECONDS": 40})
    organiser, projector = visit(platform, PHONE), visit(platform, gateway=1)
    phone = visit(platform, PHONE, gateway=1)
    phone.context.add_init_script(SPY)
    for visitor in (organiser, projector, phone):
        visitor.excuse(LINK_ERRORS)
    organiser.sign_in(Player(platform.url))
    link = create(organiser, "La noche del club", "En parejas", "Suizo", "Con calma")
    club = Club(platform.urls[1], link)
    for _ in range(5):
        club.enter_pair()
    projector.page.goto(link)
    organiser.sees("5 inscripciones")
    start(organiser)
    tables = tables_of(organiser, link, round=1, count=2)
    club.turn_up(tables)
    club.play(tables)

    # In the break a sixth pair arrives, and Rosa, who is one of it, has her phone with her.
    projector.sees("La fecha 2 empieza cuando lo diga quien organiza")
    rosa, luis = club.join(), club.join()
    luis.ask("POST", f"{club.path}/entries", {"partner": rosa.username})
    phone.sign_in(rosa, link)
    phone.press(f"Jugar con {luis.username}")
    phone.sees("Sigues en el torneo")
    phone.page.wait_for_function("() => felt.locks === 1")
    expect(projector.page.locator("tbody tr")).to_have_count(6)

    tables = begin_round(organiser, link, 2)
    club.turn_up(tables, without=rosa.username)
    projector.sees(f"Falta {rosa.username}")
    phone.page.wait_for_function("() => felt.vibrations === 1 && felt.notes > 0")
    phone.press("Ir a la mesa")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("La mesa")

    # The organiser stops the clocks, and they still stand after a restart.
    organiser.press("Pausar todas las mesas")
    projector.page.goto(f"/mirar/{table_of(rosa, tables)['match']}")
    for reader in (phone, projector):
        reader.sees("Quien organiza paró el reloj")
    platform.restart()
    assert rosa.ask("GET", f"/v1/matches/{table_of(rosa, tables)['match']}")["deadline"] is None
    organiser.press("Reanudar todas las mesas")
    for reader in (phone, projector):
        expect(reader.page.get_by_text("Quien organiza paró el reloj")).to_have_count(0)
        reader.press("Volver")
    club.play(tables)

    # Rosa's phone sleeps through the last call, and her side loses by it.
    projector.sees("La fecha 3 empieza cuando lo diga quien organiza")
    phone.context.set_offline(True)
    tables = begin_round(organiser, link, 3)
    club.turn_up(tables, without=rosa.username)
    missed = table_of(rosa, tables)
    club.play([table for table in tables if table is not missed])
    for reader in (projector, organiser):
        expect(reader.page.locator(".champion")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.page.locator(".champion")).to_be_visible()
    phone.page.wait_for_function("() => felt.locks === 0")

    # They had played that one with real cards, and won it.
    points = projector.page.locator("tbody tr", has_text=rosa.username).locator(".points")
    before = int(points.text_content())
    side = missed["players"][missed["players"].index(rosa.username) % 2 :: 2]
    result = f"Fecha 3 de 3, mesa {missed['table']}, para {' y '.join(side)}"
    choose(organiser, "Corregir un resultado", result, "Corregir")
    expect(points).to_have_text(str(before + 1))
    expect(phone.page.locator("tbody [aria-current] .points")).to_have_text(str(before + 1))

    acts = ("Corrigió", "fecha 3", "Reanudó", "Pausó", "fecha 2")
    expect(projector.page.locator(".acts li")).to_contain_text([*map(re.compile, acts)])
    for reader in (organiser, phone, projector):
        reader.assert_usable()
