"""A friends' table before its deal: who is awaited, who sits where, and what is asked first."""

import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.playing import Player

from .test_pairs import open_table, press_seat, sit
from .visitor import PHONE

QUITO = {"ruleset": "quito"}


def ended_table(platform):
    """Three friends and a rival after a whole match, and its id."""
    friends = host, *others = [Player(platform.url) for _ in range(3)]
    table = host.ask("POST", "/v1/matches", {**QUITO, "others": ["friend", "friend", "panchito"]})
    for friend in others:
        friend.ask("POST", f"/v1/invites/{table['invite']}", QUITO)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda friend: friend.play(table["id"]), friends))
    return friends, table["id"]


def test_a_rematch_names_who_it_awaits_and_asks_before_it_leaves_them_out(visit, embedded):
    (ana, beto, carla), first = ended_table(embedded)
    host, at_home, late = (visit(embedded, PHONE) for _ in range(3))
    host.sign_in(ana, f"/mesa/{first}")
    at_home.sign_in(beto)
    late.sign_in(carla, f"/mesa/{first}")
    assert sum(host.view()["tally"]) == 1

    host.press("Revancha")
    host.sees("2 personas por aceptar")
    host.sees(f"Esperando a {beto.username}")
    host.assert_usable()
    at_home.sees("La mesa pide la revancha")
    at_home.assert_usable()
    at_home.press("Aceptar la revancha")
    host.sees("1 persona por aceptar")
    late.sees("La mesa pide la revancha")

    press_seat(host, "Sentar rival", 2)
    host.sees(f"¿Jugar sin {carla.username}?")
    host.press("Cerrar")
    assert host.view()["status"] == "waiting"
    press_seat(host, "Sentar rival", 2)
    host.press("Sentar rival")
    late.sees("Un rival tomó tu puesto en la revancha")
    expect(late.ending.get_by_role("button", name=re.compile("revancha", re.I))).to_have_count(0)


def test_cancelling_on_seated_friends_asks_first_and_guests_have_different_faces(visit, embedded):
    host, one, other = (visit(embedded, PHONE) for _ in range(3))
    link = open_table(host)
    sit(one, link, 1)
    sit(other, link, 3)
    faces = host.page.locator(".seat-plan .portrait")
    expect(faces).to_have_count(3)
    assert len(set(faces.evaluate_all("all => all.map((face) => face.src)"))) == 3

    host.press("Cancelar la invitación")
    host.sees("Ya hay amigos sentados")
    host.press("Cerrar")
    assert one.view()["status"] == "waiting"
    host.press("Cancelar la invitación")
    host.sees("Ya hay amigos sentados")
    host.press("Cancelar la invitación")
    host.sees("Te espera")
    assert one.view()["status"] == "abandoned"
