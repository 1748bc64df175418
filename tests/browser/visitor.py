"""Somebody at a browser, who uses the web client as a player does."""

import json
import re
import secrets
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.support import require, wait_until

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SOURCE = Path(__file__).parents[2] / "web"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
LINK_ERRORS = "net::ERR_|WebSocket|status of 503"
PASSWORD = "cuarenta y ocho"
# For hangs on a loaded machine, not a bar for speed.
PATIENCE_MS = 60_000
# Chromium lays a transparent page out and takes its clicks, but doesn't fill in its pixels, which
# was half the cost of a play.
UNDRAWN = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [sheet];
}"""
# axe-core would take a transparent page for a hidden one, and pass over it.
RUN_AXE = """async () => {
    const sheets = document.adoptedStyleSheets.splice(0);
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    document.adoptedStyleSheets = sheets;
    return violations;
}"""

expect.set_options(timeout=PATIENCE_MS)
_checked_dialogs = set()


def boxes(elements):
    """Of all that a locator finds, in one call."""
    return elements.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")


def overlap(one, other):
    """Whether two elements share any area."""
    return boxes_overlap(one.bounding_box(), other.bounding_box())


def boxes_overlap(a, b):
    return all(
        min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > 0.5
        for at, size in (("x", "width"), ("y", "height"))
    )


class Visitor:
    """Has a browser profile of their own. `errors` gathers what reaches the console.

    A screenshot needs one that is `drawn`.
    """

    def __init__(self, browser, url, device=DESKTOP, speed="instant", drawn=False, **options):
        self.url, self.errors, self._excuses = url, [], []
        self.context = browser.new_context(base_url=url, **device, **options)
        # Playwright's `storage_state` would open a page of its own to do this.
        choice = f"localStorage['cuarenta.speed'] ??= '{json.dumps(speed)}'"
        self.context.add_init_script(f"if (origin === {json.dumps(url)}) {choice}")
        if not drawn:
            self.context.add_init_script(UNDRAWN)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", self._hear)
        self.hand = self.page.get_by_role("group", name=re.compile("Tu mano|Your hand"))
        self.options = self.page.locator(".option")
        self.ending = self.page.locator(".ending")
        self.notice = self.page.locator("#notice")
        self.alerts = self.page.locator("#alerts")

    def _hear(self, message):
        excused = any(re.search(excuse, message.text) for excuse in self._excuses)
        if message.type in ("error", "warning") and not excused:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def excuse(self, pattern):
        """Chromium logs every refused request, also those that a test brings about."""
        self._excuses.append(pattern)

    def press(self, name):
        """Click the button or link with exactly this name, in the open dialog if there is one."""
        area = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        button, link = (
            area.get_by_role(role, name=name, exact=True) for role in ("button", "link")
        )
        self._check_a_new_dialog()
        self.pause()
        button.or_(link).first.click()

    def _check_a_new_dialog(self):
        """Whichever test first uses a dialog also runs axe-core over it."""
        title = self.page.evaluate("document.querySelector('dialog[open]')?.ariaLabel")
        if title and title not in _checked_dialogs:
            _checked_dialogs.add(title)
            self.assert_usable()

    def pause(self):
        """End the last gesture, so that a click at the same spot is no half of a double one."""
        self.page.evaluate("document.documentElement.click()")

    def double_click(self, target, between):
        """Two clicks that the page dates 200 ms apart, however long `between` takes."""
        target.hover()
        box, began = target.bounding_box(), time.time()
        # Off the middle, which is where a gap comes to be when a hand closes up.
        spot = {"x": box["x"] + box["width"] / 4, "y": box["y"] + box["height"] / 2}
        devtools = self.context.new_cdp_session(self.page)

        def click(count, at):
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": count, "timestamp": at}
                devtools.send("Input.dispatchMouseEvent", event | spot)

        click(1, began)
        between(spot)
        click(2, began + 0.2)

    def serve_modules(self):
        """Let a script import web/js from /source/js. It gets copies, not the page's own."""

        def serve(route):
            code = (SOURCE / route.request.url.partition("/source/")[2]).read_text(encoding="utf-8")
            code = code.replace('from "cuarenta-client"', 'from "/static/js/connection.js"')
            route.fulfill(body=code, content_type="text/javascript")

        self.page.route("**/source/js/**", serve)

    def hold(self, pattern):
        """Keep the requests to `pattern` waiting, in the list returned, until they are let go."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        return held

    def until(self, check, what):
        """`wait_until` for what routes gather, which run only while Playwright is being called."""
        return wait_until(lambda: self.page.evaluate("true") and check(), what)

    def hurry(self, check, what):
        """`until`, with the page's timers brought forward. Its clock must have been installed."""
        return wait_until(lambda: self.page.clock.fast_forward(1000) or check(), what)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def give_credentials(self, name, password=PASSWORD):
        self.page.get_by_label("Nombre").fill(name)
        self.page.get_by_label("Contraseña").fill(password)
        self.page.keyboard.press("Enter")

    def sign_up(self):
        name = f"Ñaña {secrets.token_hex(3)}"
        self.page.goto("/registro")
        self.give_credentials(name)
        self.press("Ya lo guardé")
        self.sees("Te espera")
        return name

    def sign_in(self, player, onward="/"):
        self.page.goto(f"/entrar?luego={onward}")
        self.give_credentials(player.username)
        expect(self.page.locator(".who")).to_have_text(player.username)

    @property
    def token(self):
        session = json.loads(self.page.evaluate("localStorage['cuarenta.session'] ?? 'null'"))
        return session and session["token"]

    def api(self, path):
        """GET a route with this visitor's token."""
        answer = self.context.request.get(path, headers={"Authorization": f"Bearer {self.token}"})
        assert answer.ok, answer.text()
        return answer.json()

    def api_until(self, path, check):
        return wait_until(lambda: check(answer := self.api(path)) and answer, path)

    @property
    def match_id(self):
        return re.search(r"/(?:mesa|repeticion)/([\w-]+)", self.page.url)[1]

    def view(self):
        return self.api(f"/v1/matches/{self.match_id}")

    def own_plays_since(self, view):
        events = self.api(f"/v1/matches/{view['id']}/events?after={view['seq']}")["events"]
        plays = (event for event in events if event["type"] == "card_played")
        return sum(play["seat"] == view["seat"] for play in plays)

    def sit(self):
        """Start a match from home, again if the deal itself ends it, and wait for the turn."""
        while True:
            if self.page.url != f"{self.url}/":
                self.page.goto("/")
            self.pause()
            self.page.get_by_role("button", name=re.compile("^Jugar( como invitado)?$")).click()
            if self.has_turn():
                return

    def invite(self):
        """Wait for a friend, and return the link to send them."""
        self.page.goto("/")
        self.press("Jugar con un amigo")
        return self.page.get_by_label("Enlace de la invitación").input_value()

    def has_turn(self):
        """Wait until a play is asked for (True) or the match is over (False)."""
        due = self.page.wait_for_selector(".asking, .ending")
        return "asking" in due.get_attribute("class")

    def play_by_mouse(self):
        self.pause()
        self.page.locator(".hand.near button").last.click()
        if self.page.locator(".option + .option").count():
            self.options.last.click()

    def play_by_keyboard(self):
        self.page.keyboard.press("1")
        self.page.keyboard.press("Enter")
        if self.page.locator(".option + .option").count():
            self.page.keyboard.press("ArrowRight")
            self.page.keyboard.press("Enter")

    def play_out(self, play=None, plays=1000):
        for _ in range(plays):
            if not self.has_turn():
                return
            (play or self.play_by_keyboard)()
        self.has_turn()

    def leave(self):
        """Abandon the match, unless it has just ended."""
        if not self.ending.count():
            self.press("Abandonar la partida")
            self.press("Abandonar")
        expect(self.ending).to_be_visible()

    def ended_match(self, plays):
        """The record of a match that is left after so many plays, unless it ends sooner."""
        self.sit()
        self.play_out(plays=plays)
        self.leave()
        return self.api(f"/v1/matches/{self.match_id}/record")

    def cards(self, zone):
        script = "cards => cards.map((card) => card.dataset.card)"
        return sorted(self.page.locator(f"{zone} [data-card]").evaluate_all(script))

    def assert_shows(self, view):
        """The table on screen is the server's view of it."""
        own, seats = view["seat"], len(view["held"])
        sides = [own % 2, 1 - own % 2]
        others = [".seat.right", ".seat.across", ".seat.left"] if seats == 4 else [".cloth"]

        def figures(selector):
            places = (self.page.locator(selector.format(side)) for side in ("near", "far"))
            return [int(place.text_content()) for place in places]

        assert self.cards(".hand.near") == sorted(view["hand"])
        assert self.cards(".places") == sorted(view["table"])
        assert self.cards(".hand.far") == []
        for after, place in enumerate(others, 1):
            backs = self.page.locator(f"{place} .hand.far .back").count()
            assert backs == view["held"][(own + after) % seats]
        assert figures(".{} .score") == [view["scores"][side] for side in sides]
        assert figures(".heap.{} b") == [view["piles"][side] for side in sides]
        assert self.page.locator(".stock b").text_content() == str(view["stock"])
        open_cards = self.page.locator(".places .open").all()
        assert [card.get_attribute("data-card") for card in open_cards] == (
            [view["last"]] if view["last"] else []
        )

    def assert_usable(self):
        """No sideways scroll, and nothing that axe-core calls serious or critical."""
        require(AXE.exists(), "axe-core is missing", "run npm ci")
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], self.page.url
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(AXE.read_text())
        serious = [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in self.page.evaluate(RUN_AXE)
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious, f"{self.page.url}: {serious}"
