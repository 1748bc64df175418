"""Players keep their accounts and their seats."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import LINK_ERRORS, PASSWORD, PHONE

NEW_PASSWORD = "dos por shunsho"


@pytest.fixture
def player(visit, embedded):
    visitor = visit(embedded, PHONE)
    visitor.excuse(LINK_ERRORS + "|status of 40[13]")
    return visitor


def test_a_guest_who_signs_up_keeps_the_seat_and_is_told_that_it_does_not_count(player):
    player.sit()
    before = player.view()
    player.sign_up()
    player.press("Seguir jugando")
    player.has_turn()
    player.assert_shows(before)
    player.sees("No suma: eras invitado")
    player.leave()
    player.sees("Empezaste esta partida como invitado")


def test_signing_in_over_a_live_match_warns_first(player, embedded):
    account = Player(embedded.url)
    player.sit()
    match = player.match_id
    player.page.goto("/entrar")
    player.give_credentials(account.username)
    player.sees("pierdes tu puesto para siempre")
    player.assert_usable()
    player.press("Seguir jugando")
    assert player.has_turn() and player.match_id == match

    player.page.goto("/entrar")
    player.give_credentials(account.username)
    player.sees("pierdes tu puesto para siempre")
    player.press("Continuar de todos modos")
    expect(player.page.locator(".who")).to_have_text(account.username)


def test_a_recovery_code_is_saved_and_lets_its_owner_back_in(player, embedded):
    page, account = player.page, Player(embedded.url)
    player.sign_in(account, "/cuenta")
    player.sees("Ya tienes uno")
    player.press("Pedir un código nuevo")
    page.get_by_role("dialog").get_by_label("Contraseña").fill(PASSWORD)
    player.press("Crear el código")
    code = page.locator(".code").input_value()
    player.assert_usable()
    player.press("Inicio")
    player.press("Ver el código")
    with page.expect_download() as download:
        player.press("Descargar")
    assert code in download.value.path().read_text()
    player.press("Ya lo guardé")
    player.press("Cerrar sesión")

    player.press("Entrar")
    player.press("¿Olvidaste tu contraseña?")
    page.get_by_label("Código").fill(code)
    player.give_credentials(f"{account.username}x", NEW_PASSWORD)
    player.sees("El nombre o el código no coinciden")
    expect(page.get_by_label("Contraseña")).to_have_attribute("type", "password")
    player.press("Mostrar")
    expect(page.get_by_label("Contraseña")).to_have_attribute("type", "text")
    player.assert_usable()
    player.give_credentials(account.username, NEW_PASSWORD)
    assert page.locator(".code").input_value() != code
    expect(page.locator(".who")).to_have_text(account.username)


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_second_press_succeeds_after_a_lost_answer(player, as_guest):
    def press_twice(route, button):
        def lose_the_answer(route):
            route.fetch()
            # The client doesn't retry a 500 by itself, so the retry is the player's.
            route.fulfill(status=500)

        player.page.route(route, lose_the_answer, times=1)
        player.press(button)
        player.sees("El servidor no responde")
        player.press(button)

    player.excuse("status of 500")
    page, name = player.page, f"Ñaña {secrets.token_hex(3)}"
    if as_guest:
        player.sit()
    page.goto("/registro?luego=/cuenta")
    page.get_by_label("Nombre").fill(name)
    page.get_by_label("Contraseña").fill(PASSWORD)
    press_twice("**/v1/me/account" if as_guest else "**/v1/accounts", "Crear cuenta")
    player.press("Ya lo guardé")

    page.get_by_label("Contraseña actual").fill(PASSWORD)
    page.get_by_label("Contraseña nueva").fill(NEW_PASSWORD)
    press_twice("**/v1/me/password", "Cambiar contraseña")
    player.sees("Contraseña cambiada")

    # A poll between the two presses would find the account gone, and rightly sign the page out.
    player.hold(re.compile("/v1/(me|matches)/"))
    player.press("Eliminar mi cuenta")
    page.get_by_role("dialog").get_by_label("Contraseña").fill(NEW_PASSWORD)
    press_twice("**/v1/me", "Eliminar para siempre")
    player.sees("Tu cuenta fue eliminada")


def test_no_tap_starts_a_guest_match_after_the_session_ends_elsewhere(player, embedded):
    account, who = Player(embedded.url), player.page.locator(".who")
    player.sign_in(account)
    player.sees("Te espera")
    account.ask("PUT", "/v1/me/password", {"password": PASSWORD, "new_password": NEW_PASSWORD})
    for _ in range(2):
        player.pause()
        player.page.locator(".seat-offer button").first.dispatch_event("click")
        player.sees("Entra otra vez para jugar con tu cuenta")
        expect(who).to_have_text("Entrar")
        player.page.reload()
        expect(player.alerts).to_contain_text("Tu sesión terminó")
    assert player.token is None
    player.press("Jugar como invitado")
    player.press("Seguir como invitado")
    player.sees("Invitado: no se guarda")
    expect(player.alerts).to_be_empty()


def test_a_banned_account_loses_its_name_on_any_screen_and_is_told_why(player, embedded):
    account = Player(embedded.url)
    player.sign_in(account)
    assert embedded.run("accounts", "ban", account.username).returncode == 0

    def signed_out():
        player.page.goto("/aprende", wait_until="networkidle")
        return player.page.locator(".who").text_content() == "Entrar"

    player.until(signed_out, "the ban to reach the page")
    player.press("Entrar otra vez")
    player.give_credentials(account.username)
    player.sees("Esta cuenta está suspendida")


def test_signing_out_works_offline_and_ends_the_token_afterwards(player, embedded):
    account = Player(embedded.url)
    player.sign_in(account)
    player.sees("Te espera")
    headers = {"Authorization": f"Bearer {player.token}"}
    player.context.set_offline(True)
    player.press(account.username)
    player.press("Cerrar sesión")
    player.sees("Jugar como invitado")
    assert player.token is None
    player.context.set_offline(False)
    player.until(lambda: player.context.request.get("/v1/me", headers=headers).status == 401, "401")
