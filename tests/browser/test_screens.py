"""The screens around the table."""

import re

from playwright.sync_api import expect

from tests.support import wait_until
from tests.support.playing import Player

from .visitor import PASSWORD, PHONE, SOURCE

FIRST_LOAD_BYTES = 110_000
SCREENS_FILE_BYTES = 90_000


def load_home(visitor):
    """The bytes that crossed the network by address, once the other screens have come too."""
    with visitor.page.expect_request_finished(lambda request: "/screens-" in request.url):
        visitor.page.goto("/")
    visitor.sees("Jugar como invitado")
    visitor.page.wait_for_function("""() => [...document.images].every((image) => image.complete)
        && performance.getEntriesByType("resource").some(({ name }) => /screens-/.test(name))""")
    return visitor.page.evaluate("""["navigation", "resource"]
        .flatMap((type) => performance.getEntriesByType(type))
        .map(({ name, transferSize }) => [name, transferSize])""")


def test_the_first_load_is_small_and_from_this_host_alone_and_is_kept(visit, embedded):
    visitor = visit(embedded, PHONE)
    loaded = load_home(visitor)
    sizes = dict(loaded)
    assert all(name.startswith(embedded.url) for name in sizes)
    assert [name for name, _ in loaded].count(f"{embedded.url}/v1/rivals") == 1
    [screens] = [size for name, size in loaded if "/screens-" in name]
    assert sum(sizes.values()) - screens < FIRST_LOAD_BYTES
    assert screens < SCREENS_FILE_BYTES

    assert not [name for name, size in load_home(visitor) if size and "/static/" in name]


def test_every_screen_has_a_url_and_is_usable_on_a_phone(visit, embedded):
    visitor = visit(embedded, PHONE)
    tour = [
        ("Armar otra mesa", "/armar", "Arma tu mesa"),
        ("¿En qué cambian las reglas?", "/reglas", "Dos maneras de jugar"),
        ("Inicio", "/", "Cuarenta"),
        ("Jugar con alguien", "/alguien", "Jugar con alguien"),
        ("Cuarenta", "/", "Cuarenta"),
        ("Torneos", "/torneos", "Torneos"),
        ("Inicio", "/", "Cuarenta"),
        ("Crear cuenta", "/registro", "Crear cuenta"),
        ("Entrar", "/entrar", "Entrar"),
        ("¿Olvidaste tu contraseña?", "/recuperar", "Recuperar mi cuenta"),
        ("Rivales", "/rivales", "Rivales"),
        ("La tabla", "/tabla", "La tabla"),
        ("Historial", "/historial", "Tus partidas"),
        ("Aprende", "/aprende", "Aprende a jugar"),
        ("1 La caída", "/aprende/caida", "La caída"),
    ]
    heading = visitor.page.get_by_role("heading", level=1)
    visitor.page.goto("/")
    visitor.sees("la partida no se guarda")
    visitor.assert_usable()
    for link, path, title in tour:
        visitor.press(link)
        expect(heading).to_have_text(title)
        expect(visitor.page).to_have_url(path)
        visitor.assert_usable()
    for *_, title in reversed(tour[:-1]):
        visitor.page.go_back()
        expect(heading).to_have_text(title)

    visitor.sit()
    visitor.page.keyboard.press("1")
    visitor.assert_usable()
    for dialog in ("Jugadas", "Ajustes"):
        visitor.press(dialog)
        visitor.assert_usable()
        visitor.press("Cerrar")


def test_english_is_remembered_and_sound_starts_off(visit, embedded):
    visitor = visit(embedded, PHONE, locale="en-US")
    visitor.excuse("404")
    assert visitor.page.goto("/no-such-page").status == 404
    visitor.sees("Esta página no existe")
    visitor.press("Ajustes")
    expect(visitor.page.get_by_label("Apagado")).to_be_checked()
    visitor.page.get_by_label("Prendido").click()
    visitor.page.get_by_label("English").click()
    visitor.sees("There is no such page")
    visitor.page.goto("/rivales")
    visitor.sees("My granny taught me yesterday")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en")
    expect(visitor.page.locator(".rival")).to_have_count(14)
    portraits = "Promise.all([...document.images].map((image) => image.decode()))"
    assert len(visitor.page.evaluate(portraits)) == 14

    visitor.serve_modules()
    spanish, english = visitor.page.evaluate(
        """async (files) => {
            const all = await Promise.all(files.map((file) => import(`/source/js/text/${file}`)));
            return ["es", "en"].map((name) => Object.assign({}, ...all.map((some) => some[name])));
        }""",
        [file.name for file in (SOURCE / "js/text").iterdir()],
    )
    for key, text in spanish.items():
        blanks = [set(re.findall(r"\{\w+|\[\w\w\]", words)) for words in (text, english[key])]
        assert blanks[0] == blanks[1], key


def test_an_account_from_first_to_last(visit, embedded):
    player = visit(embedded, PHONE)
    player.excuse("status of 4(01|03|09|22)")
    page, fault = player.page, player.page.get_by_role("alert").last
    taken = Player(embedded.url).username
    page.goto("/registro")
    for name, password, sentence in (
        ("", "", "Escribe tu nombre"),
        ("<b>", PASSWORD, "El nombre lleva de 2 a 32"),
        ("Rosa Elena", "corta", "La contraseña lleva de 8"),
        (f" {taken.upper()} ", PASSWORD, "Ese nombre no está disponible"),
    ):
        player.give_credentials(name, password)
        expect(fault).to_contain_text(sentence)
    name = player.sign_up()

    player.press(name)
    for current, outcome in (("otra cosa", "Esa no es tu contraseña"), (PASSWORD, "cambiada")):
        page.get_by_label("Contraseña actual").fill(current)
        page.get_by_label("Contraseña nueva").fill("dos por shunsho")
        player.press("Cambiar contraseña")
        player.sees(outcome)
    player.assert_usable()
    player.press("Cerrar sesión")
    player.sees("Jugar como invitado")

    page.goto("/cuenta")
    page.get_by_role("main").get_by_role("link", name="Entrar").click()
    player.give_credentials(name, PASSWORD)
    expect(fault).to_contain_text("no coinciden")
    player.give_credentials(name, "dos por shunsho")
    player.press("Eliminar mi cuenta")
    page.get_by_role("dialog").get_by_label("Contraseña").fill("dos por shunsho")
    player.press("Eliminar para siempre")
    player.sees("Tu cuenta fue eliminada")
    player.press("Entrar")
    player.give_credentials(name, "dos por shunsho")
    expect(fault).to_contain_text("no coinciden")


def test_the_own_row_stays_in_sight_through_the_pages(visit, embedded):
    def abandoner(matches):
        player = Player(embedded.url)
        for _ in range(matches):
            player.ask("POST", f"/v1/matches/{player.start()}/abandon")
        return player

    for _ in range(26):
        abandoner(1)
    # Fewer matches played rank higher, so this player is beyond the first page.
    last = abandoner(2)
    while (row := last.row())["rank"] <= 26:
        last = abandoner(2)

    visitor = visit(embedded, PHONE)
    visitor.page.goto("/entrar?luego=/tabla")
    visitor.give_credentials(last.username)
    own = visitor.page.locator("tr[aria-current] th")
    expect(own).to_be_in_viewport()
    expect(visitor.page.locator("tbody tr")).to_have_count(26)
    visitor.sees("Termina dentro de")
    visitor.assert_usable()
    while visitor.page.locator("tr.early").count():
        shown = visitor.page.locator("tbody tr").count()
        visitor.press("Ver más")
        expect(visitor.page.locator("tbody tr:not(.early)").nth(shown - 1)).to_be_attached()
    expect(own).to_have_text(last.username)
    ranks = [int(rank) for rank in visitor.page.locator(".rank").all_text_contents()]
    assert ranks == sorted(ranks)
    assert row["rank"] in ranks


def test_a_forfeit_is_explained_and_is_found_in_a_past_season(visit, start_platform):
    brief = {"CUARENTA_IDLE_SECONDS": 2, "CUARENTA_SEASON_LENGTH": "2 seconds"}
    platform = start_platform("embedded", env=brief)
    idler = Player(platform.url)
    match = idler.start()
    visitor = visit(platform, PHONE)
    visitor.page.goto(f"/entrar?luego=/mesa/{match}")
    visitor.give_credentials(idler.username)
    visitor.sees("Se te acabó el tiempo")

    wait_until(lambda: idler.ask("GET", "/v1/seasons")["seasons"][1:], "the season to end")
    visitor.press("0 puntos para la tabla")
    visitor.pause()
    visitor.page.locator("a[href^='/tabla/']").first.click()
    visitor.sees("Terminó el")
    expect(visitor.page.locator("tr[aria-current] th")).to_have_text(idler.username)
    visitor.assert_usable()
    visitor.press("Historial")
    expect(visitor.page.locator(".matches li").first).to_contain_text("Se te acabó el tiempo")
    visitor.press("Aprende")
    visitor.sees("Tienes 2 segundos para cada jugada")
