"""How soon the web client's screens appear on a phone's network, in Chromium."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager
from statistics import median
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from playwright.async_api import Browser, Page, async_playwright

from cuarenta.console import CommandError
from cuarenta_client import Client
from cuarenta_gateway.api.pages import SCREENS

from ..chromium import MISSING, chromium_path
from ..deployment import Deployment
from .meter import Figures
from .slow_link import SlowLink

BARS: Final = {"first_visit": 0.6, "next_visit": 0.4}
_NAME: Final = "Medidora"
_READING_SECONDS: Final = 1.5
_PLAY: Final = ".seat-offer button.big"
_NEW_SCREEN: Final = "#screen h1:not(.old)"
_HAND: Final = ".hand.near [data-card]"
_FOLLOW_LINK: Final = """(href) => {
    document.querySelector("#screen h1").classList.add("old");
    document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""
# Playwright's own waits look less and less often.
_IS_THERE: Final = "(selector) => document.querySelector(selector) !== null"


class Timing(NamedTuple):
    seconds: float
    requests: int
    kilobytes: float


class Phone:
    """A new browser profile, with nothing cached."""

    def __init__(self, page: Page, link: SlowLink) -> None:
        self.page, self.link = page, link

    async def time(self, act: Awaitable[object], selector: str) -> Timing:
        """From the start of `act` until a frame has an element that matches."""
        link = self.link
        began, requests, received = time.monotonic(), link.up.requests, link.down.bytes
        await act
        await self.page.wait_for_function(_IS_THERE, arg=selector)
        seconds = time.monotonic() - began
        return Timing(seconds, link.up.requests - requests, (link.down.bytes - received) / 1000)

    async def open(self, path: str, selector: str = _NEW_SCREEN) -> Timing:
        return await self.time(self.page.goto(self.link.url + path, wait_until="commit"), selector)


@asynccontextmanager
async def _phone(browser: Browser, url: str, token: str = "") -> AsyncIterator[Phone]:
    link = SlowLink(urlsplit(url).port or 80)
    context = await browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True)
    async with link.open(), context:
        if token:
            session = json.dumps(json.dumps({"token": token, "username": _NAME}))
            await context.add_init_script(f"localStorage['cuarenta.session'] = {session}")
        yield Phone(await context.new_page(), link)


async def _visits(browser: Browser, url: str) -> dict[str, Timing]:
    """One visitor opens home and comes back later. Another taps Jugar as soon as it appears."""
    async with _phone(browser, url) as phone:
        first = await phone.open("/", _PLAY)
        await asyncio.sleep(_READING_SECONDS)
        await phone.page.goto("about:blank")
        phone.link.hang_up()
        again = await phone.open("/", _PLAY)
    async with _phone(browser, url) as phone:
        await phone.open("/", _PLAY)
        hand = await phone.time(phone.page.dispatch_event(_PLAY, "click"), _HAND)
    return {"first_visit": first, "next_visit": again, "first_hand": hand}


async def _screen(browser: Browser, url: str, token: str, path: str) -> dict[str, Timing]:
    async with _phone(browser, url, token) as phone:
        by_link = await phone.open(path)
    async with _phone(browser, url, token) as phone:
        phone.link.is_slow = False
        await phone.open("/")
        await asyncio.sleep(_READING_SECONDS)
        phone.link.is_slow = True
        from_home = await phone.time(phone.page.evaluate(_FOLLOW_LINK, path), _NEW_SCREEN)
    return {"by_link": by_link, "from_home": from_home}


async def _scene(url: str) -> tuple[str, dict[str, str]]:
    """An account's token, and an address for each screen."""
    async with Client(url) as player, Client(url) as other:
        token = (await player.sign_up(_NAME, "cuarenta y ocho"))["token"]
        await other.guest()
        rival = (await player.rivals())[0]["id"]
        ended = await player.start(rival)
        while (ended := await player.view(ended["id"], wait=True))["status"] == "playing":
            if ended["legal"]:
                await player.play(ended, ended["legal"][0])
        tournament = await player.create_tournament(name="Copa", format="knockout")
        examples = {
            "/mesa/*": f"/mesa/{(await player.start(rival))['id']}",
            "/mirar/*": f"/mirar/{(await other.start(rival))['id']}",
            "/invitacion/*": f"/invitacion/{(await other.invite())['invite']}",
            "/repeticion/*": f"/repeticion/{ended['id']}",
            "/torneo/*": f"/torneo/{tournament['id']}",
            "/aprende/*": "/aprende/caida",
            "/jugador": f"/jugador?nombre={_NAME}",
        }
    plain = {screen: screen for screen in SCREENS - {"/", "/codigo"} if "*" not in screen}
    return token, dict(sorted((plain | examples).items()))


def _compared(sides: Mapping[str, list[dict[str, Timing]]]) -> Figures:
    """By what was timed: each side's medians, and today's time as a share of the release's."""
    figures: Figures = {}
    for what in sides["now"][0]:
        medians = {
            side: Timing(*map(median, zip(*(run[what] for run in runs), strict=True)))
            for side, runs in sides.items()
        }
        figures[what] = {side: timing._asdict() for side, timing in medians.items()}
        if "released" in medians:
            figures[what]["ratio"] = medians["now"].seconds / medians["released"].seconds
    return figures


async def on_a_phone(released: Deployment, now: Deployment, runs: int, only: str) -> Figures:
    """The two servers take turns. Each other screen is timed once, if its path has `only`."""
    if not (program := chromium_path()):
        raise CommandError(": ".join(MISSING))
    urls = {"released": released.layout.urls[0], "now": now.layout.urls[0]}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        scenes = {side: await _scene(url) for side, url in urls.items()}
        visits: dict[str, list[dict[str, Timing]]] = {side: [] for side in urls}
        for _ in range(runs):
            for side, url in urls.items():
                visits[side].append(await _visits(browser, url))
        figures = _compared(visits)
        for what, bar in BARS.items():
            verdict = "met" if figures[what]["ratio"] <= bar else "missed"
            figures[what] |= {"bar": bar, "verdict": verdict}
        asking = await playwright.request.new_context()
        for screen in (screen for screen in scenes["now"][1] if only in screen):
            figures[screen] = _compared(
                {
                    side: [await _screen(browser, urls[side], token, paths[screen])]
                    for side, (token, paths) in scenes.items()
                    if (await asking.get(urls[side] + paths[screen])).ok
                }
            )
    return figures
