"""A tournament from its link to its winner, and what its organiser can do."""

import csv
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player
from tests.support.waiting import wait_until

from .test_deal import verify
from .test_pairs import FAIR, play_by_api, play_together
from .test_watching import assert_watches
from .visitor import LINK_ERRORS, PHONE

NAME = 'Copa <img src=x onerror="alert(1)"> & <b>Ñ</b>'


def create(organiser, name, *choices):
    """The path of the new tournament's link."""
    organiser.press("Torneos")
    organiser.page.get_by_label("Nombre del torneo").fill(name)
    for choice in choices:
        organiser.page.get_by_label(choice).check()
    # A double click makes one tournament.
    organiser.page.get_by_role("button", name="Crear el torneo").dblclick()
    link = organiser.page.get_by_label("Enlace del torneo").input_value()
    assert len(organiser.api("/v1/me/tournaments")["tournaments"]) == 1
    return urlsplit(link).path


def api_path(link):
    return link.replace("/torneo/", "/v1/tournaments/")


def start(organiser):
    organiser.press("Empezar el torneo")
    organiser.press("Empezar")


def choose(organiser, step, option, confirm):
    organiser.press(step)
    organiser.page.get_by_role("combobox").select_option(option)
    organiser.press(confirm)


def tables_of(reader, link, round, count):
    def listed(found):
        return [table for table in found["tables"] if table["round"] == round]

    return listed(reader.api_until(api_path(link), lambda found: len(listed(found)) == count))


def go_to(table, players):
    """Each follows the alert from wherever they are. Returns them by seat."""
    people = dict(enumerate(players[name] for name in table["players"]))
    for seat, visitor in people.items():
        visitor.pause()
        alert = visitor.alerts.locator("p", has_text="Tu mesa está lista")
        alert.locator(f"a[href='/mesa/{table['match']}']").click()
        # A page that only shows the alert has not turned up.
        if later := table["players"][seat + 1 :]:
            visitor.sees(re.compile(f"Esperando a {later[0]}"))
    for visitor in people.values():
        expect(visitor.page.get_by_role("heading", level=1)).to_have_text("La mesa")
    return people


def play_table(table, accounts):
    return play_by_api(table["match"], [accounts[name] for name in table["players"]])


# Ten browsers share the machine.
@pytest.mark.timeout(900)
def test_four_pairs_from_the_link_to_the_winner(visit, unhurried):
    organiser, spectator = visit(unhurried), visit(unhurried)
    organiser.sign_in(Player(unhurried.url))
    link = create(organiser, NAME, "En parejas", "Eliminación", "Sola")
    spectator.page.goto(link)
    expect(spectator.page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(spectator.page.locator("h1 :is(img, b)")).to_have_count(0)
    spectator.sees("Para inscribirte necesitas una cuenta")

    players, accounts = {}, {}
    for _ in range(4):
        pair = {Player(unhurried.url): visit(unhurried, PHONE) for _ in range(2)}
        (one, asks), (other, accepts) = pair.items()
        for account, visitor in pair.items():
            visitor.sign_in(account, link)
            players[account.username], accounts[account.username] = visitor, account
        asks.page.get_by_label("Nombre de tu pareja").fill(f" {other.username.upper()} ")
        asks.press("Inscribirnos")
        asks.sees(f"Falta que {other.username}")
        accepts.press(f"Jugar con {one.username}")
        accepts.sees("Inscripción lista")
    spectator.sees("4 inscripciones")
    asks.assert_usable()
    asks.press("Aprende")
    start(organiser)
    expect(asks.page).to_have_title(re.compile("Tu mesa está lista"))

    # Whole matches in four browsers are test_pairs.py's, so here the API makes most of the plays.
    played, left = tables_of(organiser, link, round=1, count=2)
    for visitor in go_to(played, players).values():
        visitor.page.locator(".hand.near button, .ending").first.wait_for()
        visitor.press("Volver")
    play_table(played, accounts)
    people = go_to(left, players)
    if play_together(people, plays=2)["status"] == "playing":
        people[0].leave()
        spectator.sees("por abandono")

    [table] = tables_of(organiser, link, round=2, count=1)
    for name in players.keys() - set(table["players"]):
        players[name].page.close()
    people = go_to(table, players)
    expect(spectator.page.locator(".tournament-state")).to_contain_text("Final")
    spectator.assert_usable()
    spectator.press("Mirar en vivo")
    if (view := play_together(people, plays=5))["status"] == "playing":
        assert_watches(spectator, view)
    # The API plays faster than a table animates, so the players come back to it at the end.
    for visitor in people.values():
        visitor.page.goto(link)
    view = play_table(table, accounts)
    champions = table["players"][view["winner"] :: 2]
    for visitor in {people[0], players[champions[0]]}:
        visitor.page.goto(f"/mesa/{table['match']}")
    expect(people[0].ending).to_be_visible()
    assert verify(people[0]) == FAIR

    expect(spectator.page).to_have_url(re.compile(f"/repeticion/{table['match']}"))
    spectator.press("Volver")
    players[champions[0]].press("Ver el torneo")
    for reader in (spectator, organiser, players[champions[0]]):
        expect(reader.page.locator(".champion bdi")).to_have_text(" y ".join(champions))
        expect(reader.page.locator(".bracket .through")).to_have_count(3)
    players[champions[0]].assert_usable()
    with spectator.page.expect_download() as download:
        spectator.press("Descargar los resultados (CSV)")
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    rows = list(csv.DictReader(lines, delimiter=";"))
    assert len(rows) == 3 and rows[-1]["Ganó"] == " & ".join(champions)


def test_an_organiser_steers_a_swiss_and_cancels_it(visit, unhurried):
    organiser, entrant = visit(unhurried), visit(unhurried, PHONE)
    organiser.excuse(f"status of 409|{LINK_ERRORS}")
    organiser.sign_in(Player(unhurried.url))
    link = create(organiser, "Los jueves", "Mano a mano", "Suizo", "Sola")
    start(organiser)
    organiser.sees("Hacen falta al menos dos inscripciones")

    entrant.page.goto(link)
    entrant.press("Crear cuenta")
    entrant.give_credentials("La de los jueves")
    entrant.press("Ya lo guardé")
    entrant.press("Inscribirme")
    organiser.sees("1 inscripción")
    entrant.press("Retirarme")
    entrant.press("Sí, retirarme")
    organiser.sees("0 inscripciones")

    organiser.context.set_offline(True)
    expect(organiser.alerts).to_contain_text("Se fue la conexión")
    removed, *others = (Player(unhurried.url) for _ in range(4))
    for player in (removed, *others):
        player.ask("POST", f"{api_path(link)}/entries")
    organiser.context.set_offline(False)
    organiser.sees("4 inscripciones")
    choose(organiser, "Quitar una inscripción", removed.username, "Quitar")
    organiser.sees("3 inscripciones")

    start(organiser)
    [table] = tables_of(organiser, link, round=1, count=1)
    organiser.sees("Pase libre: ")
    organiser.sees("Mirar en vivo")
    organiser.press("Decidir una mesa")
    organiser.assert_usable()
    organiser.page.get_by_role("combobox").select_option(f"Mesa 1, para {table['players'][1]}")
    organiser.press("Decidir")
    entrant.sees("Fecha 2 de 2")
    entrant.sees("decidió quien organiza")
    rows = organiser.api(api_path(link))["standings"]
    expect(entrant.page.locator("tbody th")).to_have_text([row["players"][0] for row in rows])
    expect(entrant.page.locator("tbody .points")).to_have_text([str(row["points"]) for row in rows])
    expect(entrant.page.locator(".through", has_text=table["players"][1]).last).to_be_visible()
    expect(entrant.page.get_by_text("Tú organizas")).to_have_count(0)
    entrant.assert_usable()

    organiser.press("Cancelar el torneo")
    organiser.press("Sí, cancelarlo")
    expect(entrant.page.locator(".tournament-state")).to_have_text("Cancelado")
    organiser.page.goto("/torneos")
    expect(organiser.page.locator(".matches a")).to_have_text(re.compile("^Los juevesCancelado"))
    organiser.assert_usable()


def test_the_history_blames_nobody_for_a_table_that_was_settled(visit, unhurried):
    organiser, player = Player(unhurried.url), Player(unhurried.url)
    terms = {"name": "Trabada", "format": "knockout", "ruleset": "temporada", "seats": 2}
    # A match that waits for its cut can't end by itself.
    made = organiser.ask("POST", "/v1/tournaments", terms | {"cut": True})
    path = f"/v1/tournaments/{made['id']}"
    for each in (organiser, player):
        each.ask("POST", f"{path}/entries")
    organiser.ask("POST", f"{path}/start")
    [table] = wait_until(lambda: organiser.ask("GET", path)["tables"], "the table")
    winner = table["players"].index(organiser.username)
    organiser.ask("POST", f"{path}/settlements", {"match": table["match"], "winner": winner})

    for each, outcome in ((organiser, "Ganaste"), (player, "Perdiste")):
        visitor = visit(unhurried, PHONE)
        visitor.sign_in(each)
        visitor.api_until("/v1/me/matches?status=ended", lambda page: page["matches"])
        visitor.page.goto("/historial")
        expect(visitor.page.locator(".matches b")).to_have_text(outcome)
        visitor.assert_usable()


def test_an_entrant_is_called_although_the_browser_holds_the_tabs_timers(visit, unhurried):
    organiser, player, visitor = Player(unhurried.url), Player(unhurried.url), visit(unhurried)
    terms = {"name": "De fondo", "format": "knockout", "ruleset": "quito", "seats": 2}
    path = f"/v1/tournaments/{organiser.ask('POST', '/v1/tournaments', terms)['id']}"
    for each in (organiser, player):
        each.ask("POST", f"{path}/entries")
    page = visitor.page
    page.clock.install()
    with page.expect_worker():
        visitor.sign_in(player)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 3600"))

    organiser.ask("POST", f"{path}/start")
    expect(page).to_have_title(re.compile("Tu mesa está lista"))


def test_an_entrant_waits_at_the_table_and_wins_when_the_other_never_comes(visit, start_platform):
    platform = start_platform("embedded", env={"CUARENTA_ARRIVAL_SECONDS": 20})
    absent, player, visitor = Player(platform.url), Player(platform.url), visit(platform, PHONE)
    terms = {"name": "Plantón", "format": "knockout", "ruleset": "quito", "seats": 2}
    path = f"/v1/tournaments/{absent.ask('POST', '/v1/tournaments', terms)['id']}"
    for each in (absent, player):
        each.ask("POST", f"{path}/entries")
    visitor.sign_in(player)
    absent.ask("POST", f"{path}/start")
    expect(visitor.alerts).to_contain_text(re.compile(r"0:\d\d Tu mesa está lista"))
    [table] = absent.ask("GET", path)["tables"]
    assert visitor.api(f"/v1/matches/{table['match']}/public")["view"]["absent"] == [0, 1]

    visitor.press("Ir a la mesa")
    visitor.sees(f"Esperando a {absent.username}")
    visitor.assert_usable()
    visitor.sees("No hubo partida")
    assert visitor.view()["outcome"]["result"] == "won"
