"""A recovery code reaches its owner, or the account's page says that it may not have."""

import secrets

import pytest
from playwright.sync_api import expect

from .visitor import LINK_ERRORS, PASSWORD


@pytest.fixture
def player(visit, embedded):
    visitor = visit(embedded)
    visitor.excuse(LINK_ERRORS + "|status of (401|500)")
    return visitor


@pytest.fixture
def name():
    return f"Ñaña {secrets.token_hex(3)}"


def assert_recovers(player, name, code):
    recovery = {"username": name, "code": code, "password": PASSWORD}
    assert player.context.request.post("/v1/recoveries", data=recovery).ok


def test_it_outlasts_a_reload_until_it_is_saved(player, name):
    page = player.page
    page.goto("/registro?luego=/cuenta")
    player.give_credentials(name)
    code = page.locator(".code").input_value()
    page.reload()
    expect(page.locator(".code")).to_have_value(code)
    page.goto("/cuenta")
    expect(player.alerts).to_contain_text("Falta guardar")
    player.sees("quedó sin guardar")

    other_tab = player.context.new_page()
    other_tab.goto("/cuenta")
    expect(other_tab.get_by_text("quedó sin guardar")).to_be_visible()
    assert code not in other_tab.evaluate("JSON.stringify([localStorage, sessionStorage])")
    other_tab.close()

    player.press("Ver el código")
    player.press("Ya lo guardé")
    player.sees("Ya tienes uno")
    assert code not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert_recovers(player, name, code)


def test_signing_out_drops_it(player, name):
    player.page.goto("/registro")
    player.give_credentials(name)
    code = player.page.locator(".code").input_value()
    player.press(name)
    player.press("Cerrar sesión")
    expect(player.alerts).to_be_empty()
    assert code not in player.page.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize("reloads", [False, True])
def test_it_comes_after_a_lost_answer_with_a_table_in_another_tab(player, name, reloads):
    page = player.page
    player.sit()
    table = player.context.new_page()
    table.goto(page.url)
    table.wait_for_selector(".asking")
    page.goto("/registro")
    held = player.hold("**/v1/me/account")
    player.give_credentials(name)
    player.until(lambda: held, "the sign-up")[0].fetch()
    player.until(lambda: player.token is None, "the other tab to find its session ended")
    held[0].fulfill(status=500)
    page.unroute("**/v1/me/account")
    player.sees("El servidor no responde")
    if reloads:
        page.reload()
        player.give_credentials(name)
    else:
        player.press("Crear cuenta")
    code = page.locator(".code").input_value()
    table.wait_for_selector(".asking")
    assert_recovers(player, name, code)
