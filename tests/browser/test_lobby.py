"""A friends' table before its deal: who is awaited, who sits where, and what is asked first."""

import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.playing import Player

from .test_deal import verify
from .test_pairs import FAIR, open_table, press_seat, sit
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
    assert sum(host.view()["tally"]) == (host.view()["outcome"] is not None)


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


def test_a_friend_changes_seat_and_the_host_removes_a_rival(visit, embedded):
    host, friend = visit(embedded, PHONE), visit(embedded, PHONE)
    sit(friend, open_table(host), 1)
    press_seat(host, "Sentar rival", 2)
    friend.sees("1 puesto libre")
    expect(friend.page.get_by_role("button", name="Quitar rival")).to_have_count(0)
    host.assert_usable()
    press_seat(host, "Quitar rival", 2)
    press_seat(friend, "Pasarme aquí", 2)
    expect(host.page.locator(".seat-plan .across bdi")).to_have_text("Invitado 3")
    press_seat(host, "Pasarme aquí", 1)
    expect(friend.page.locator(".seat-plan .left bdi")).to_have_text("Invitado 2")
    for seat in (0, 3):
        press_seat(host, "Sentar rival", seat)
    for player in (host, friend):
        expect(player.page.locator(".hand.near .card")).to_have_count(5)
    host.leave()
    friend.leave()
    assert verify(friend) == FAIR


def test_a_seat_that_stays_disconnected_can_be_handed_to_a_rival(visit, start_platform):
    platform = start_platform("embedded", env={"CUARENTA_AWAY_SECONDS": 2})
    host, friend = visit(platform, PHONE), Player(platform.url)
    link = open_table(host)
    friend.ask("POST", link.replace("/invitacion", "/v1/invites"), {**QUITO, "seat": 2})
    for seat in (1, 3):
        press_seat(host, "Sentar rival", seat)
    expect(host.alerts).to_contain_text(f"{friend.username} sigue sin conexión")
    host.assert_usable()
    host.press("Dar su puesto a un rival")
    host.sees("no podrá volver")
    host.press("Dar su puesto a un rival")
    expect(host.page.locator(".seat.across bdi")).to_contain_text("Don Segundo")
    expect(host.alerts).to_be_empty()
    expect(host.page.locator(".hand.near .card")).to_have_count(5)
