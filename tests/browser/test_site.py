"""What the operator tells players, and what they may take away."""

import json

from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import PHONE

MARKUP = "<img src=x onerror=alert(1)> Cerramos a las 22:00"


def operate(platform, *words):
    done = platform.run(*words)
    assert done.returncode == 0, done.stderr


def test_a_notice_is_on_every_page_as_text_until_it_is_cleared(visit, embedded):
    visitor = visit(embedded, PHONE)
    visitor.excuse("503")
    page = visitor.page
    page.clock.install()
    page.goto("/")
    visitor.sees("Jugar como invitado")
    operate(embedded, "notice", MARKUP, "--no-new-matches")
    try:
        visitor.hurry(lambda: page.clock.fast_forward(30_000) or visitor.alerts.inner_text(), "it")
        visitor.press("Jugar como invitado")
        expect(visitor.notice).to_contain_text("Por mantenimiento")
        for path in ("/tabla", "/entrar"):
            page.goto(path)
            expect(visitor.alerts).to_have_text(MARKUP)
        visitor.assert_usable()
    finally:
        operate(embedded, "notice", "--clear")
    visitor.hurry(lambda: page.clock.fast_forward(30_000) or not visitor.alerts.inner_text(), "no")


def test_an_owner_takes_their_data_and_learns_the_reason_for_a_ban(visit, embedded):
    visitor, player = visit(embedded, PHONE), Player(embedded.url, "Dueña de sus datos")
    visitor.excuse("401|403")
    visitor.sign_in(player, "/cuenta")
    with visitor.page.expect_download() as download:
        visitor.press("Descargar mis datos")
    assert json.loads(download.value.path().read_bytes())["account"]["username"] == player.username

    operate(embedded, "accounts", "ban", player.username, "--reason", MARKUP)
    visitor.page.goto("/entrar")
    visitor.give_credentials(player.username)
    visitor.sees(f"Motivo: {MARKUP}")


def test_the_page_on_what_is_kept_has_the_operators_contact(visit, start_platform):
    env = {"CUARENTA_CONTACT": "Club <b>40</b>, club@example.org", "CUARENTA_TOKEN_SECONDS": 86400}
    visitor = visit(start_platform("embedded", env=env), PHONE)
    visitor.page.goto("/registro")
    visitor.press("Qué datos guardamos")
    for text in (env["CUARENTA_CONTACT"], "que dura 1 día.", "por 7 días", "cifras de tu puntaje"):
        visitor.sees(text)
    visitor.assert_usable()
    visitor.page.evaluate("""localStorage['cuarenta.language'] = '"en"'""")
    assert visitor.page.goto("/privacidad").status == 200
    visitor.sees("which lasts 1 day.")
    visitor.sees("Your rating's numbers stay")
