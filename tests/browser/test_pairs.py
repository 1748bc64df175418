"""The traditional game: filling a table of four, playing at it, and what comes after."""

import math
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.playing import Player

from .test_deal import verify
from .visitor import PHONE

FAIR = ("Reparto limpio: nadie pudo acomodar la baraja.", set(), set())


def open_table(host):
    """The path of the link to a table of four with three free seats."""
    host.page.goto("/armar")
    host.press("Invitar")
    return urlsplit(host.page.get_by_label("Enlace de la invitación").input_value()).path


def press_seat(visitor, action, seat):
    visitor.pause()
    visitor.page.get_by_role("button", name=re.compile(f"{action}.*puesto {seat + 1}")).click()


def sit(friend, link, seat):
    friend.page.goto(link)
    press_seat(friend, "Sentarme", seat)
    expect(friend.page).to_have_url(re.compile("/mesa/"))


def play_together(people, plays=1000):
    """Each of `people`, by seat, plays in turn. Returns the first one's view afterwards."""
    first = next(iter(people.values()))
    path, seq = f"/v1/matches/{first.match_id}", 0
    for number in range(plays + 1):
        view = first.api_until(
            path,
            lambda now, seq=seq: (
                now["seq"] > seq and (now["turn"] in people or now["winner"] is not None)
            ),
        )
        if view["turn"] is None or number == plays:
            break
        mover, seq = people[view["turn"]], view["seq"]
        assert mover.has_turn()
        if number % 13 == 0:
            mover.assert_shows(mover.view())
            # Only the seat on the left can have laid the card that is open.
            laid = mover.page.locator(".seat.left .laid").count()
            is_said = bool(view["last"]) and len(view["held"]) == 4
            assert laid == mover.page.locator(".laid").count() == is_said
        mover.play_by_keyboard()
    return view


def play_by_api(match, seated, until=math.inf):
    """`seated` are `Player`s. They stop at the end, or once a side has so many points."""
    path = f"/v1/matches/{match}"
    view = seated[0].ask("GET", path)
    while view["turn"] is not None and max(view["scores"]) < until:
        mover = seated[view["turn"]]
        play = mover.ask("GET", path)["legal"][0] | {"seq": view["seq"]}
        view = mover.ask("POST", f"{path}/plays", play)
    return view


def test_four_friends_from_one_link_to_the_rematch(visit, embedded):
    people = {seat: visit(embedded, PHONE) for seat in range(4)}
    host, right, partner, left = people.values()
    name = host.sign_up()
    link = open_table(host)

    right.excuse("status of 409")
    right.page.goto(link)
    right.sees(f"pareja de {name}")
    right.assert_usable()
    sit(partner, link, 2)
    press_seat(right, "Sentarme", 2)
    right.sees("Ese puesto ya está ocupado")
    expect(right.page.get_by_role("button", name="Sentarme")).to_have_count(2)

    sit(right, link, 3)
    host.sees("1 puesto libre")
    host.assert_usable()
    right.press("Dejar mi puesto")
    host.sees("2 puestos libres")
    sit(right, link, 1)
    expect(right.page.get_by_role("button", name="Sentar rival")).to_have_count(0)
    sit(left, link, 3)

    for friend, place in ((right, "left"), (partner, "across"), (left, "right")):
        expect(friend.page.locator(f".seat.{place} bdi")).to_have_text(name)
    others = host.page.locator(".cloth .seat bdi")
    expect(others).to_have_text(["Invitado 2", "Invitado 3", "Invitado 4"])
    if play_together(people, plays=3)["turn"] is not None:
        expect(host.page.locator(".presence.here")).to_have_count(3)
        left.assert_usable()
    view = play_together(people)

    for seat, player in people.items():
        won = seat % 2 == view["winner"]
        heading = player.ending.get_by_role("heading")
        expect(heading).to_have_text("¡Ganamos!" if won else re.compile("^Ganaron .* [ye] "))
        scores = [str(view["scores"][side % 2]) for side in (seat, seat + 1)]
        expect(player.ending.locator(".final strong")).to_have_text(scores)
        expect(player.ending).to_contain_text("Chicas ganadas: " + ("1–0" if won else "0–1"))
    expect(host.page.locator(".log-lines")).to_contain_text("¡Cuarenta, señores, gracias!")
    host.assert_usable()
    assert verify(right) == verify(left) == FAIR

    left.press("Revancha")
    left.sees("3 personas por aceptar")
    for player in (host, right, partner):
        player.press("Aceptar la revancha")
    for seat, player in people.items():
        expect(player.page).not_to_have_url(re.compile(view["id"]))
        expect(player.page.locator(".bar")).to_contain_text("Chicas ganadas")
        assert player.view()["seat"] == seat


def test_the_open_card_keeps_the_name_of_one_who_laid_it_and_left(visit, embedded):
    host, friend = Player(embedded.url), Player(embedded.url)
    watcher = visit(embedded)
    watcher.sign_in(host)
    terms = {"ruleset": "quito", "others": ["panchito", "panchito", "friend"]}
    # The friend sits just before the host, so a card of theirs that takes nothing stays open.
    while True:
        table = host.ask("POST", "/v1/matches", terms)
        friend.ask("POST", f"/v1/invites/{table['invite']}", {"ruleset": "quito"})
        path = f"/v1/matches/{table['id']}"
        if watcher.api_until(path, lambda now: now["turn"] not in (1, 2))["turn"] == 0:
            view = host.turn(table["id"])
            host.ask("POST", f"{path}/plays", view["legal"][0] | {"seq": view["seq"]})
        view = friend.turn(table["id"])
        if play := next((each for each in view["legal"] if not each["take"]), None):
            friend.ask("POST", f"{path}/plays", play | {"seq": view["seq"]})
            break
        if view["legal"]:
            host.ask("POST", f"{path}/abandon")
    watcher.page.goto(f"/mesa/{table['id']}")
    card = watcher.page.locator(".card.open")
    expect(card).to_have_attribute("data-note", friend.username)

    friend.ask("POST", f"{path}/abandon")
    expect(watcher.page.locator(".seat.left bdi")).to_have_text("Don Segundo")
    expect(card).to_have_attribute("data-note", friend.username)
    expect(card).to_have_accessible_name(re.compile(f"la botó {friend.username} "))


def test_a_rival_plays_on_for_a_friend_who_leaves(visit, embedded):
    host, friend = visit(embedded), visit(embedded, PHONE)
    host.sign_up()
    name = friend.sign_up()
    # A doble ronda can end a match before anybody has played.
    while True:
        sit(friend, open_table(host), 2)
        for seat in (1, 3):
            host.page.get_by_label("Rival para un puesto libre").select_option("panchito")
            press_seat(host, "Sentar rival", seat)
            offer = host.page.get_by_role("button", name=re.compile(f"Sentar.*puesto {seat + 1}"))
            expect(offer).to_have_count(0)
        if play_together({0: host, 2: friend}, plays=4)["turn"] is not None:
            break
    others = host.page.locator(".cloth .seat bdi")
    expect(others).to_have_text(["Panchito", name, "Panchito 4"])

    friend.press("Abandonar la partida")
    friend.sees("Un rival toma tu puesto")
    friend.press("Abandonar")
    friend.sees("Un rival tomó tu puesto")
    expect(host.page.locator(".log-lines")).to_contain_text(f"{name} se fue")
    expect(others).to_have_text(["Panchito", "Don Segundo", "Panchito 4"])
    expect(host.page.locator(".presence")).to_have_count(0)
    host.page.reload()
    expect(others).to_have_text(["Panchito", "Don Segundo", "Panchito 4"])
    assert play_together({0: host})["status"] == "finished"
    assert verify(host) == FAIR

    friend.page.goto("/historial")
    latest = friend.page.locator(".matches a").first
    expect(latest).to_contain_text(re.compile("contra Panchito y Panchito 4Abandono"))
    latest.click()
    own = friend.page.locator(".seat.near bdi")
    expect(own).to_have_text(name)
    expect(friend.page.locator(".hand .card[data-card]")).to_have_count(20)
    expect(friend.page.locator(".graph")).to_be_visible()
    friend.assert_usable()
    friend.press("Al final")
    expect(own).to_have_text("Don Segundo")
    assert verify(friend)[1:] == (set(), {"plays", "result"})


def test_one_tap_seats_a_rival_as_partner_and_the_deal_is_checked(visit, embedded):
    player = visit(embedded, PHONE)
    player.excuse("status of 422")
    while True:
        player.page.goto("/")
        player.sees("Con Don Segundo de pareja")
        player.press("Jugar en parejas")
        player.play_out(plays=2)
        if player.has_turn():
            break
    expect(player.page.locator(".seat.across bdi")).to_have_text("Don Segundo")
    player.press("Volver")
    player.sees("Con Don Segundo, contra Panchito y Maritza")
    player.press("Seguir jugando")
    player.has_turn()
    player.leave()
    assert verify(player) == FAIR

    record = player.api(f"/v1/matches/{player.match_id}/record")
    for lie, caught_by in (
        ({"dealer": (record["dealer"] + 2) % 4}, "decks"),
        ({"cut": f"{record['cut']}|7"}, "cut"),
        ({"players": [*record["players"][:3], record["players"][1]]}, "result"),
    ):
        assert caught_by in verify(player, record | lie)[1], lie


def test_the_traditional_rules_at_a_table_of_two(visit, embedded):
    player = visit(embedded, PHONE)
    player.page.goto("/armar")
    player.page.get_by_label("Mano a mano").check()
    player.page.get_by_label("Contra").select_option("zoila")
    player.press("Jugar")
    player.sees("Tradicional: no suma")
    player.play_out(plays=2)
    player.leave()
    first = player.match_id
    player.press("Revancha")
    expect(player.page).not_to_have_url(re.compile(first))
    view = player.view()
    assert (view["ruleset"], view["rival"], len(view["held"])) == ("quito", "zoila", 2)


def test_the_lessons_in_pairs_tell_right_from_wrong(visit, embedded):
    player = visit(embedded)
    player.page.goto("/aprende/parejas")
    for wrong, right, onward in (("KD", "5D", "Siguiente lección"), ("7S", "QH", "¡A jugar!")):
        for card, verdict, action in (
            (wrong, "Casi.", "Intentar otra vez"),
            (right, "¡Eso es!", onward),
        ):
            player.has_turn()
            expect(player.page.locator(".places .open")).to_have_accessible_name(
                re.compile("la botó Wilson")
            )
            player.pause()
            player.hand.locator(f"[data-card='{card}']").click()
            player.sees(verdict)
            player.press(action)
    expect(player.page).to_have_url("/armar")
