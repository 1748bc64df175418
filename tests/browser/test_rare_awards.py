"""The awards that few matches have, each called at a live table.

The seeds were found by search. With each, the award comes when both seats always make the first of
their legal plays.
"""

import pytest
from playwright.sync_api import expect

from tests.support import Platform
from tests.support.platform_fixtures import UNLIMITED
from tests.support.playing import Player

from .visitor import PHONE

# A call is up for only a second or so, which a slow machine's test could miss.
NOTE_CALLS = """
    window.calls = [];
    new MutationObserver((changes) => {
        for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes]))
            if (node.matches?.(".banner .call")) calls.push(node.textContent);
    }).observe(document, { childList: true, subtree: true });
"""


@pytest.fixture(scope="module")
def stacked(tmp_path_factory):
    data = tmp_path_factory.mktemp("stacked")
    env = UNLIMITED | {"TEST_SEED_FILE": tmp_path_factory.mktemp("seed") / "seed"}
    with Platform("embedded", data, env=env) as running:
        yield running


class Table:
    """The host is at the page from before the deal. Both seats play through the API."""

    def __init__(self, visit, platform, seed, ruleset="temporada"):
        platform.env["TEST_SEED_FILE"].write_text(f"{seed:064x}")
        self.players = host, friend = Player(platform.url), Player(platform.url)
        first = host.ask("POST", "/v1/matches", {"friend": True, "ruleset": ruleset})
        self.path, self.host = f"/v1/matches/{first['id']}", visit(platform, PHONE)
        self.name = host.username
        self.host.page.add_init_script(NOTE_CALLS)
        self.host.sign_in(host, f"/mesa/{first['id']}")
        self.host.sees("Esperando a tu amigo")
        friend.ask("POST", f"/v1/invites/{first['invite']}", {"ruleset": ruleset})
        expect(self.host.hand.locator("button")).to_have_count(5)

    def play(self, plays):
        for _ in range(plays):
            player = self.players[self.players[0].ask("GET", self.path)["turn"]]
            view = player.ask("GET", self.path)
            player.ask("POST", f"{self.path}/plays", view["legal"][0] | {"seq": view["seq"]})

    def calls(self, *words):
        """Wait for a call that has all of these."""
        called = "(words) => calls.some((call) => words.every((word) => call.includes(word)))"
        self.host.page.wait_for_function(called, arg=words)

    def shows_scores(self, own, other):
        for side, score in (("near", own), ("far", other)):
            expect(self.host.page.locator(f".{side} .score")).to_have_text(str(score))


def test_a_mesa_wins_at_its_deal(visit, stacked):
    table = Table(visit, stacked, 2744)
    table.play(10)
    table.calls(table.name, "¡Mesa!", "Cuatro iguales: directo a 40.")
    table.shows_scores(40, 0)
    expect(table.host.ending).to_contain_text("¡Ganaste!")
    expect(table.host.ending).to_contain_text("Se decidió con mesa")


def test_two_mesas_bring_muerte_subita_which_only_a_caida_ends(visit, stacked):
    table = Table(visit, stacked, 841594)
    table.calls(table.name, "¡Mesa!")
    table.calls("Muerte súbita", "gana la primera caída")
    table.shows_scores(40, 40)
    table.play(4)
    table.calls("¡Limpia!", "No vale", "En muerte súbita solo vale caída o mesa.")
    expect(table.host.ending).to_have_count(0)
    table.play(3)
    expect(table.host.ending).to_contain_text("¡Ganaste!")
    expect(table.host.ending).to_contain_text("Se decidió con caída")


def test_equal_piles_give_dos_por_dar(visit, stacked):
    table = Table(visit, stacked, 9, "quito")
    table.play(40)
    table.calls(table.name, "Dos por dar", "+2", "el empate es de quien reparte ahora")
    table.shows_scores(8, 10)


def test_a_caida_de_ronda_gives_ten(visit, stacked):
    table = Table(visit, stacked, 625)
    table.play(2)
    table.calls(table.name, "¡Caída de ronda!", "+10")
    table.shows_scores(16, 6)


def test_a_carton_that_would_pass_40_is_refused(visit, stacked):
    table = Table(visit, stacked, 14344)
    table.play(40)
    table.calls(table.name, "¡Cartón!", "No vale", "Se pasa de 40: 22 + 20.")
    table.shows_scores(22, 0)
