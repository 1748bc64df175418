"""An organiser gets a tournament out of its corners, from the page alone."""

from playwright.sync_api import expect

from tests.support.playing import Player

from .test_tournaments import api_path, choose, tables_of
from .visitor import PASSWORD, PHONE


def begin(organiser, account, players, **terms):
    """The link of a tournament that has started, and whose page the organiser has open."""
    body = {"name": "Copa", "format": "knockout", "ruleset": "quito", "seats": 2, **terms}
    link = f"/torneo/{account.ask('POST', '/v1/tournaments', body)['id']}"
    for player in players:
        player.ask("POST", f"{api_path(link)}/entries")
    account.ask("POST", f"{api_path(link)}/start")
    organiser.page.goto(link)
    return link


def offered(organiser, name):
    return expect(organiser.page.get_by_role("button", name=name, exact=True))


def test_an_organiser_resumes_readmits_and_confirms_a_forfeit(visit, unhurried):
    account, organiser = Player(unhurried.url), visit(unhurried, PHONE)
    players = {each.username: each for each in (Player(unhurried.url) for _ in range(4))}
    everybody = [*players.values()]
    organiser.sign_in(account)

    # A table that is paused between two chicas has no live match, and can still be resumed.
    link = begin(organiser, account, everybody[:2], best_of=3)
    first, second = tables_of(organiser, link, round=1, count=1)[0]["players"]
    organiser.sees("Nadie ha llegado")
    choose(organiser, "Pausar o reanudar una mesa", "Pausar la mesa 1", "Aplicar")
    organiser.sees("Mesa 1 · en pausa")
    choose(organiser, "Decidir una mesa", f"Mesa 1, para {first}", "Decidir")
    organiser.sees("Mesa 1 · en pausa · decidió quien organiza")
    offered(organiser, "Reanudar todas las mesas").to_be_visible()
    organiser.assert_usable()
    choose(organiser, "Pausar o reanudar una mesa", "Reanudar la mesa 1", "Aplicar")
    organiser.sees("Nadie ha llegado")
    offered(organiser, "Reanudar todas las mesas").to_have_count(0)
    choose(organiser, "Decidir una mesa", "Mesa 1, para nadie", "Decidir")
    organiser.sees("no ganó nadie")
    organiser.sees("Nadie ganó el torneo.")

    # Nobody comes back into a knockout, and a final that is a walkover has to be confirmed.
    link = begin(organiser, account, everybody[:3])
    [table] = tables_of(organiser, link, round=1, count=1)
    choose(organiser, "Quitar una inscripción", table["players"][0], "Quitar")
    organiser.sees("inscripción quitada")
    first, second = tables_of(organiser, link, round=2, count=1)[0]["players"]
    offered(organiser, "Readmitir una inscripción").to_have_count(0)
    players[second].ask("DELETE", f"{api_path(link)}/entries")
    organiser.sees("Nadie ganó el torneo.")
    choose(organiser, "Corregir un resultado", f"Final, mesa 1, para {first}", "Corregir")
    expect(organiser.page.locator(".champion bdi")).to_have_text(first)

    # A Swiss waits when nobody comes, takes back one who withdrew, and says why it ends early.
    link = begin(organiser, account, everybody, format="swiss", rounds=3, arrival_seconds=1)
    organiser.sees("Nadie llegó a las mesas. El torneo espera a quien organiza.")
    _, withdraws, is_removed, closes = everybody
    withdraws.ask("DELETE", f"{api_path(link)}/entries")
    row = organiser.page.locator("tbody th", has_text=withdraws.username)
    expect(row).to_contain_text("se retiró")
    choose(organiser, "Readmitir una inscripción", withdraws.username, "Readmitir")
    expect(row).to_have_text(withdraws.username)
    withdraws.ask("DELETE", f"{api_path(link)}/entries")
    choose(organiser, "Quitar una inscripción", is_removed.username, "Quitar")
    closes.ask("DELETE", "/v1/me", {"password": PASSWORD})
    for word in ("se retiró", "inscripción quitada", "cuenta cerrada"):
        expect(organiser.page.locator("tbody th", has_text=word)).to_have_count(1)
    organiser.press("Seguir con el torneo")
    organiser.press("Empezar")
    organiser.sees("Terminó antes: quedaban menos de dos inscripciones.")
    organiser.assert_usable()
