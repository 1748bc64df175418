"""The operator's console, as a moderator uses it."""

import json
import os
import secrets
import select
import socket
import socketserver
import sqlite3
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from cuarenta.ports import LOOPBACK, free_port
from tests.support.forking import Fork
from tests.support.platform import Platform, clean_environment
from tests.support.playing import Player
from tests.support.waiting import wait_until

MARKUP = '"><img src=x onerror=alert(1)>'


class Console(NamedTuple):
    link: str
    log: Path

    def logged(self, text):
        return [line for line in self.log.read_text().splitlines() if text in line]


@contextmanager
def console_of(platform, folder):
    out, log = folder / "out", folder / "log"
    out.touch()
    arguments = ["console", "--data", platform.data, "--port", free_port()]
    process = Fork(arguments, clean_environment(platform.env), folder, (os.devnull, out, log))
    try:
        wait_until(lambda: out.read_text().endswith("\n") or process.poll(), "the console's link")
        assert process.poll() is None, log.read_text()
        yield Console(out.read_text().strip(), log)
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="module")
def console(platform, tmp_path_factory):
    with console_of(platform, tmp_path_factory.mktemp("console")) as running:
        yield running


@pytest.fixture
def page(browser):
    errors = []
    with closing(browser.new_context()) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


@contextmanager
def serving(handler):
    with socketserver.ThreadingTCPServer((LOOPBACK, 0), handler) as server:
        server.daemon_threads = True
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def ask(address, method="GET", form=None, **headers):
    parts = urlsplit(address)
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    with closing(HTTPConnection(parts.netloc, timeout=60)) as connection:
        connection.request(method, f"{parts.path}?{parts.query}", urlencode(form or {}), headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def cards(page, where):
    return sorted(page.locator(f"{where} [data-card]").evaluate_all(_CARDS))


_CARDS = "all => all.map(each => each.dataset.card)"


def test_now_shows_who_plays_and_voids_a_match(platform, console, page):
    player = Player(platform.url)
    match = player.start()
    page.goto(console.link)
    row = page.get_by_role("row").filter(has_text=match)
    expect(row).to_contain_text(player.username)
    expect(page.get_by_label("The log's readers")).to_contain_text("The standings")
    expect(page.get_by_label("Dead letters")).to_contain_text("set aside")
    expect(page.get_by_label("The doctor")).to_contain_text("all are valid")
    row.get_by_text("Void").click()
    row.get_by_role("button").click()
    expect(page.locator(".events .current")).to_contain_text("voided")
    assert match not in platform.run("matches", "list").stdout
    assert match in console.logged("match voided")[-1]


def test_an_account_is_renamed_banned_exported_and_deleted(platform, console, page):
    player, new = Player(platform.url), f"D'Artagnan {secrets.token_hex(3)}"
    page.goto(f"{console.link}accounts")
    page.get_by_role("searchbox").fill(player.username[2:].upper())
    press(page, "Search")
    page.get_by_label("New name").fill(new)
    press(page, "Rename")
    expect(page.get_by_role("status")).to_have_text("Renamed.")
    page.get_by_label("Reason").fill(MARKUP)
    press(page, "Ban")
    expect(page.locator(".account")).to_contain_text(f"Banned for: {MARKUP}")
    assert not page.locator("img").count()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Export").click()
    assert new in json.dumps(json.loads(saved.value.path().read_bytes()))
    press(page, "Lift the ban")
    expect(page.get_by_role("status")).to_have_text("The ban is lifted.")
    assert ask(f"{console.link}accounts/delete", "POST", {"name": new})[0] == 422
    page.get_by_role("checkbox").check()
    press(page, "Delete")
    expect(page.get_by_role("status")).to_have_text("Deleted.")
    assert new not in platform.run("accounts", "list").stdout
    for change in ("renamed", "banned", "unbanned", "deleted"):
        assert console.logged(f"account {change}")
    assert not console.logged("Artagnan") and not console.logged(player.username[-8:])

    page.goto(f"{console.link}accounts?{urlencode({'q': MARKUP})}")
    expect(page.get_by_role("searchbox")).to_have_value(MARKUP)
    assert not page.locator("img").count()


def test_the_notice_is_set_through_a_forwarded_port(platform, console, page):
    own = urlsplit(console.link)

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((LOOPBACK, own.port)) as far:
                other = {self.request: far, far: self.request}
                while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    with serving(Forward) as port:
        page.goto(f"http://localhost:{port}{own.path}notice")
        page.get_by_label("What players read").fill(f"</textarea>{MARKUP}")
        press(page, "Put it up")
        expect(page.get_by_role("status")).to_contain_text(MARKUP)
        assert not page.locator("img").count()
        assert json.loads(platform.run("notice").stdout)["text"] == f"</textarea>{MARKUP}"
        press(page, "Take it down")
        expect(page.get_by_text("No notice is up.")).to_be_visible()
        assert urlsplit(page.url).port == port


def test_the_slider_goes_back_to_what_the_player_saw(platform, console, page):
    player = Player(platform.url)
    match = player.start()
    views = [player.turn(match), player.play(match, 2)]
    player.play(match)
    page.goto(f"{console.link}log")
    page.get_by_role("textbox").fill(f" {platform.url}/partida/{match.upper()} ")
    press(page, "Open")
    expect(page.locator("#state")).to_contain_text("finished")
    for view in views:
        page.get_by_role("slider").fill(str(view["seq"]))
        expect(page.locator(".felt")).to_have_attribute("data-seq", str(view["seq"]))
        assert cards(page, ".middle") == sorted(view["table"])
        assert cards(page, ".side:last-child") == sorted(view["hand"])
    page.locator(".events li").first.click()
    expect(page.locator(".felt")).to_have_attribute("data-seq", "1")
    assert cards(page, ".felt") == []


def test_live_cards_are_sent_only_on_request_which_is_logged(platform, console, page):
    player = Player(platform.url)
    match = player.start()
    address = f"{console.link}log/{match}"
    view = player.turn(match)
    seed = json.loads(platform.run("events", match, "--reveal").stdout.splitlines()[0])["seed"]
    for path in ("", "/state", "?cards=1"):
        status, text = ask(address + path)
        assert status == 200 and seed not in text
        for card in view["hand"]:
            assert f'"{card}"' not in text and f"&#34;{card}&#34;" not in text
    assert ask(f"{address}/reveal")[0] == 405 and not console.logged(match)

    page.goto(address)
    press(page, "Show the cards")
    expect(page.locator(".events")).to_contain_text(seed)
    assert cards(page, ".side:last-child") == sorted(view["hand"])
    [line] = console.logged(match)
    assert "live cards shown" in line
    player.play(match, 1)
    page.reload()
    expect(page.get_by_role("slider")).to_have_attribute("max", str(view["seq"]))


def test_a_tournament_goes_back_too_and_its_name_stays_text(platform, console, page):
    organiser, player = Player(platform.url), Player(platform.url)
    terms = {"name": MARKUP, "format": "knockout", "ruleset": "temporada", "seats": 2}
    path = f"/v1/tournaments/{organiser.ask('POST', '/v1/tournaments', terms)['id']}"
    for each in (organiser, player):
        each.ask("POST", f"{path}/entries")
    organiser.ask("POST", f"{path}/start")
    wait_until(lambda: organiser.ask("GET", path)["tables"], "the table")
    page.goto(f"{console.link}log")
    assert not page.locator("img").count()
    page.get_by_role("link", name=MARKUP).click()
    state = page.locator("#state")
    expect(state).to_contain_text(player.username)
    expect(state.get_by_role("link", name="Match 1")).to_be_visible()
    page.get_by_role("slider").fill("2")
    expect(state).not_to_contain_text(player.username)
    expect(state).to_contain_text(organiser.username)
    id = path.rpartition("/")[2]
    platform.run("tournaments", "cancel", id)
    for seq in range(1, organiser.ask("GET", path)["seq"] + 1):
        status, text = ask(f"{console.link}log/{id}/state?at={seq}")
        assert status == 200 and "Status" in text
    assert "cancelled" in text


def test_another_origin_can_do_nothing_even_with_the_link(platform, console, page):
    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(
                f'<iframe src="{console.link}"></iframe>'
                f'<form method="post" action="{console.link}notice">'
                '<button name="text" value="Forged">Send</button></form>'.encode()
            )

    with serving(Other) as port:
        for host in (LOOPBACK, "localhost"):
            page.goto(f"http://{host}:{port}")
            assert not page.frames[1].get_by_role("navigation").count()
            read = "link => fetch(link).then(answer => answer.text(), () => 'blocked')"
            assert page.evaluate(read, f"{console.link}accounts") == "blocked"
            with page.expect_response(f"{console.link}notice") as answer:
                press(page, "Send")
            assert answer.value.status == 403
            page.wait_for_url(f"{console.link}notice")
    assert "Forged" not in platform.run("notice").stdout


def test_it_needs_the_token_and_a_loopback_host(console):
    own = urlsplit(console.link)
    assert ask(console.link)[0] == 200
    for path in ("/", "/accounts", "/%C3%B1/", f"{own.path[:-2]}/", f"{own.path[:-1]}x/"):
        status, text = ask(f"http://{own.netloc}{path}")
        assert status == 403 and own.path.strip("/") not in text
    for host in ("laptop.test", f"localhost.laptop.test:{own.port}", ""):
        assert ask(console.link, Host=host)[0] == 403
    for origin in ("null", f"http://{LOOPBACK}:{own.port + 1}"):
        assert ask(f"{console.link}notice/clear", "POST", Origin=origin)[0] == 403


def test_bad_input_is_explained(console):
    for path, status, cause in [
        ("log/nothing", 404, "There is no match"),
        ("log/%00", 404, "There is no match"),
        ("log/find?id=", 422, "Expected a match"),
        ("accounts/export?name=%00", 404, "No account is named"),
        ("nowhere", 404, "There is no such page"),
    ]:
        answered, text = ask(console.link + path)
        assert answered == status and cause in text, path


def test_a_stopped_platforms_damaged_log_shows_up_to_the_damage(tmp_path):
    with Platform("embedded", tmp_path / "data") as platform:
        player = Player(platform.url)
        player.play(match := player.start(), 1)
    with closing(sqlite3.connect(platform.data / "match.db")) as database, database:
        database.execute("UPDATE match_commits SET events = 'junk' WHERE seq > 1")
    with console_of(platform, tmp_path) as console:
        assert "The log is damaged" in ask(f"{console.link}log/{match}")[1]
        assert player.username in ask(f"{console.link}log/{match}?at=1")[1]
        assert "damaged" in ask(f"{console.link}now/playing")[1]
        assert "it is not running" in ask(f"{console.link}now/doctor")[1]
