"""The address that the site lives at: a path prefix, invites for phones, and no address at all."""

import re
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support import Platform, http_get
from tests.support.platform_fixtures import UNLIMITED

from .visitor import PHONE

PUBLIC = "https://club.example/juegos/cuarenta"
PREFIX = "/juegos/cuarenta"


@pytest.fixture(scope="module")
def prefixed(tmp_path_factory):
    env = UNLIMITED | {"CUARENTA_PUBLIC_URL": f" {PUBLIC}/ "}
    with Platform("embedded", tmp_path_factory.mktemp("prefixed"), env=env) as running:
        yield running


def addresses_asked(visitor):
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
    return asked


def scanned(visitor):
    code = visitor.page.get_by_role("img", name="Código QR")
    visitor.page.wait_for_function("(image) => image.complete", arg=code.element_handle())
    return zxingcpp.read_barcode(Image.open(BytesIO(code.screenshot()))).text


def test_nothing_leaves_the_prefix_and_invites_lead_to_the_public_address(visit, prefixed):
    host, friend = visit(prefixed, PHONE, drawn=True), visit(prefixed)
    asked = addresses_asked(host)
    host.page.goto(PREFIX)
    for name, path in (("La tabla", "/tabla"), ("Rivales", "/rivales"), ("Entrar", "/entrar")):
        host.press(name)
        expect(host.page).to_have_url(PREFIX + path)
    host.press("Inicio")
    host.press("Jugar con un amigo")
    link = host.page.get_by_label("Enlace de la invitación").input_value()
    assert re.fullmatch(rf"{PUBLIC}/invitacion/\w+", link)
    assert scanned(host) == link
    host.assert_usable()

    friend.page.goto(link.replace(PUBLIC, PREFIX) + ").")
    friend.press("Sentarme como invitado")
    expect(host.page.locator(".hand.near .card")).to_have_count(5)
    host.page.reload()
    host.leave()
    host.press("Repasar la partida")
    expect(host.page).to_have_url(re.compile(f"{PREFIX}/repeticion/"))
    assert any(url.endswith("/stream") for url in asked)
    assert [url for url in asked if not url.startswith(prefixed.url + PREFIX)] == []


def test_a_proxy_may_take_the_prefix_off_or_pass_it_on(prefixed):
    for path in ("/invitacion/abc", "/v1/limits", "/manifest.webmanifest", "/docs"):
        assert http_get(prefixed.url + path) == http_get(prefixed.url + PREFIX + path)
        assert http_get(prefixed.url + path)[0] == 200


def test_the_api_can_be_browsed_and_tried_with_nothing_from_another_host(visit, prefixed):
    reader = visit(prefixed)
    asked = addresses_asked(reader)
    reader.page.goto(f"{PREFIX}/docs")
    reader.page.get_by_text("/v1/limits").click()
    reader.press("Try it out")
    reader.press("Execute")
    expect(reader.page.locator(".live-responses-table")).to_contain_text('"idle_seconds": 900')
    assert [url for url in asked if not url.startswith((prefixed.url + PREFIX, "data:"))] == []


def test_a_link_to_this_machine_says_so_and_another_has_a_qr_code(visit, embedded):
    host = visit(embedded, drawn=True)
    host.invite()
    host.sees("solo funciona en este equipo")
    expect(host.page.get_by_role("img", name="Código QR")).to_have_count(0)

    # The browser resolves this name to loopback: see `browser`.
    host.page.goto(f"http://laptop.test:{embedded.port}/")
    host.press("Jugar con un amigo")
    link = host.page.get_by_label("Enlace de la invitación").input_value()
    assert scanned(host) == link and link.startswith("http://laptop.test:")
    expect(host.page.get_by_text("solo funciona en este equipo")).to_have_count(0)


def test_the_page_can_be_installed_and_says_when_it_is_opened_offline(visit, start_platform):
    platform = start_platform("embedded")
    player = visit(platform, PHONE)
    player.excuse("net::ERR_")
    player.page.goto("/")
    player.page.evaluate("navigator.serviceWorker.ready")
    devtools = player.context.new_cdp_session(player.page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    for icon in manifest["manifest"]["icons"]:
        picture = Image.open(BytesIO(player.context.request.get(icon["url"]).body()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]

    platform.stop()
    player.page.goto("/rivales")
    player.sees("Sin conexión")
    platform.start()
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Rivales")
