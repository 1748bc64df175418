"""The web client's build, and pages that are open while the server changes to another."""

import re
import shutil
import subprocess
from collections import defaultdict
from string import Template
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bench.released import unpack_release
from cuarenta_gateway.api.files import WEB
from tests.support import Platform, http_get, require, required

from .visitor import PASSWORD, SOURCE

ROOT = SOURCE.parent
STATIC = WEB.relative_to(ROOT)
PAGES_AND_FILES = re.compile(r"^http://[^/]+/(?!v1/)")
TAGLINE = "Recién salido del horno"
NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('denied'); }"


def build(root, *options):
    node = require(shutil.which("node"), "Node.js is missing", "install it")
    require((ROOT / "node_modules/esbuild").exists(), "esbuild is missing", "run npm ci")
    return subprocess.run([node, root / "web/build.js", *options], capture_output=True, text=True)


def copy_checkout(root):
    for folder in ("web", "libs/cuarenta-js", STATIC.parent):
        shutil.copytree(ROOT / folder, root / folder)
    (root / "node_modules").mkdir()
    (root / "node_modules/esbuild").symlink_to(ROOT / "node_modules/esbuild")
    (root / "node_modules/cuarenta-client").symlink_to(root / "libs/cuarenta-js")
    return root


def change_tagline(root, tagline):
    texts = root / "web/js/text/es.js"
    texts.write_text(re.sub(r'("home.tagline":\s*)".*"', rf'\1"{tagline}"', texts.read_text()))


def gateway_of(root):
    return Platform("embedded", root / "data", env={"PYTHONPATH": root / STATIC.parent.parent})


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    """A platform with another build, in which every script and the style sheet have other names."""
    root = copy_checkout(tmp_path_factory.mktemp("newer"))
    change_tagline(root, TAGLINE)
    (root / "web/css/added.css").write_text("body { --added: yes; }")
    assert build(root).returncode == 0
    with gateway_of(root) as running:
        yield running


def balance(visitor, choose):
    """Send each request for a page or a file to the platform that `choose(request)` gives, as a
    load balancer would. Returns a list that gets the address of each page that is loaded."""
    loads = []

    def forward(route):
        request, address = route.request, urlsplit(route.request.url)
        if request.is_navigation_request():
            loads.append(address.path)
        route.fulfill(response=route.fetch(url=choose(request).url + address.path))

    visitor.page.unroute(PAGES_AND_FILES)
    visitor.page.route(PAGES_AND_FILES, forward)
    return loads


@pytest.fixture
def visitor(visit, embedded):
    # Playwright can't route a page that a service worker fetches.
    visitor = visit(embedded, service_workers="block")
    # Chromium takes a routed page for a public one, which needs leave to reach this machine.
    visitor.context.grant_permissions(["local-network-access"])
    visitor.excuse("404|Refused to apply style|Service Worker|preload|closed before")
    yield visitor
    visitor.page.unroute_all(behavior="ignoreErrors")


def upgrade_before_the_screens_arrive(visitor, embedded, newer):
    """Opens home, and returns the later loads. Only that page and its first files are old."""
    opened = []
    loads = balance(
        visitor, lambda asked: newer if opened or "/screens-" in asked.url else embedded
    )
    with visitor.page.expect_response(lambda answer: answer.status == 404):
        visitor.page.goto("/")
    opened.append(loads.pop())
    return loads


def test_what_is_served_is_built_from_todays_sources():
    checked = build(ROOT, "--check")
    assert checked.returncode == 0, checked.stderr


def test_a_build_is_the_same_in_any_folder_and_a_running_gateway_serves_the_next(tmp_path):
    first, second = (copy_checkout(tmp_path / name) for name in ("first", "far/second"))
    assert build(first).returncode == 0
    shutil.rmtree(second / STATIC)
    shutil.copytree(first / STATIC, second / STATIC)
    assert build(second, "--check").returncode == 0

    with gateway_of(first) as platform:

        def shared_code():
            return re.search(r"/static/assets/shared-\w+\.js", http_get(platform.url)[1])[0]

        before = shared_code()
        assert http_get(platform.url + before)[0] == 200
        change_tagline(first, TAGLINE)
        stale = build(first, "--check")
        assert (stale.returncode, "run make web" in stale.stderr) == (1, True)
        assert build(first).returncode == 0
        assert TAGLINE in http_get(platform.url + shared_code())[1]
        assert http_get(platform.url + before)[0] == 404


def test_a_page_that_has_its_code_goes_on_across_an_upgrade(visitor, embedded, newer):
    visitor.page.goto("/registro")
    visitor.page.get_by_label("Nombre").fill("A medio escribir")
    loads = balance(visitor, lambda _: newer)
    visitor.page.get_by_label("Contraseña").fill(PASSWORD)
    visitor.page.keyboard.press("Enter")
    visitor.press("Ya lo guardé")
    expect(visitor.page.locator(".who")).to_have_text("A medio escribir")
    visitor.press("Aprende")
    visitor.sees("Las reglas")
    assert loads == []


def test_a_page_whose_screens_are_gone_reloads_on_its_way_to_one_and_not_at_a_table(
    visitor, embedded, newer
):
    loads = upgrade_before_the_screens_arrive(visitor, embedded, newer)
    with visitor.page.expect_response(lambda answer: answer.status == 404):
        visitor.press("Jugar como invitado")
    visitor.play_out(plays=1)
    match = visitor.match_id
    visitor.page.go_back()
    visitor.sees("Te espera")
    assert loads == []

    visitor.press("Aprende")
    visitor.sees("Las reglas")
    assert loads == ["/aprende"]
    visitor.press("Cuarenta")
    visitor.sees(TAGLINE)
    assert visitor.api(f"/v1/matches/{match}")["seat"] == 0


def test_a_guest_whom_a_reload_would_forget_is_left_to_choose(visitor, embedded, newer):
    visitor.page.add_init_script(NO_STORAGE)
    visitor.page.clock.install()
    loads = upgrade_before_the_screens_arrive(visitor, embedded, newer)
    visitor.press("Jugar como invitado")
    expect(visitor.page).to_have_url(re.compile("/mesa/"))
    visitor.page.go_back()
    visitor.press("Aprende")
    visitor.sees("Hay una versión nueva")
    visitor.page.clock.run_for(5000)
    assert loads == []
    visitor.press("Intentar otra vez")
    visitor.sees("Las reglas")


@pytest.mark.parametrize("missing", ["/main-", "/shared-", "/styles-", "/screens-"])
def test_a_page_opens_although_two_builds_answer_in_turn(visitor, embedded, newer, missing):
    def choose(request):
        return embedded if missing in request.url and len(loads) < 3 else newer

    loads = balance(visitor, choose)
    visitor.page.goto("/aprende", wait_until="commit")
    expect(visitor.page.locator("body")).to_have_css("--added", "yes")
    visitor.sees("Las reglas")
    assert loads == ["/aprende"] * 3


def test_a_page_whose_code_never_comes_stops_reloading_and_says_so(visitor, embedded, newer):
    visitor.page.add_init_script("""{
        const wait = setTimeout;
        window.setTimeout = (action, ms) => wait(action, ms / 1000);
    }""")
    loads = balance(visitor, lambda request: embedded if "/main-" in request.url else newer)
    visitor.page.goto("/", wait_until="commit")
    visitor.sees("No pudimos cargar el juego")
    assert len(loads) == 11


def test_a_page_of_the_last_release_becomes_todays_at_its_next_screen(visitor, tmp_path):
    folder = "services/gateway/src/cuarenta_gateway/web"
    released = required(unpack_release, tmp_path, folder) / folder
    page = Template((released / "index.html").read_text()).substitute(defaultdict(str))

    def serve(route):
        if route.request.is_navigation_request():
            return route.fulfill(body=page, content_type="text/html")
        return route.fulfill(path=released / route.request.url.partition("/static/")[2])

    visitor.page.route(re.compile(r"/static/|:\d+/$"), serve)
    visitor.page.goto("/", wait_until="networkidle")
    visitor.sees("Jugar como invitado")
    visitor.page.unroute_all()
    visitor.press("Aprende")
    visitor.sees("Las reglas")
    expect(visitor.page.locator("#screens-file")).to_be_attached()
