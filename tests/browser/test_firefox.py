"""The main paths in Firefox. Playwright drives only its own build of it, so these use Selenium."""

import json
import secrets
import shutil

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from cuarenta.cluster.programs import from_conda
from tests.support import require, required
from tests.support.playing import Player

from .visitor import PASSWORD, PATIENCE_MS


class FirefoxVisitor:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        ignored = [StaleElementReferenceException]
        self.until = WebDriverWait(driver, PATIENCE_MS / 1000, 0.02, ignored).until

    def open(self, path):
        self.driver.get(self.url + path)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda _: self.all(selector), selector)[-1]

    def sees(self, text):
        self.until(lambda _: text in self.find("body").text, text)

    def click(self, find):
        def attempt(_):
            # It ends the last gesture, so that this click is no half of a double one.
            self.driver.execute_script("document.documentElement.click()")
            return (found := find()) and not found[-1].click()

        self.until(attempt)

    def press(self, name):
        named = f'//*[self::a or self::button][normalize-space()="{name}" or @aria-label="{name}"]'
        self.click(lambda: self.driver.find_elements(By.XPATH, named))

    def type(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def has_turn(self):
        self.find(".asking, .ending")
        return not self.all(".ending")

    def play_by_mouse(self):
        self.click(lambda: self.all(".hand.near button"))
        if self.all(".option + .option"):
            self.click(lambda: self.all(".option"))

    def play_by_keyboard(self):
        self.type("1", Keys.ENTER)
        if self.all(".option + .option"):
            self.type(Keys.ARROW_RIGHT, Keys.ENTER)

    def scores(self):
        return [int(score.text) for score in self.all(".ending .final strong")]


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "Firefox is missing", "install it (Debian: firefox-esr)")
    geckodriver = shutil.which("geckodriver") or (
        required(from_conda, "geckodriver", ["geckodriver"], "geckodriver") / "geckodriver"
    )
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(str(geckodriver))) as driver:
        yield driver


@pytest.fixture
def player(firefox, embedded):
    """With nothing stored. The test fails if a script of the page does."""
    visitor, errors = FirefoxVisitor(firefox, embedded.url), []
    visitor.open("/static/art/icon.svg")
    firefox.execute_script(
        "localStorage.clear(); localStorage['cuarenta.speed'] = arguments[0]", json.dumps("instant")
    )
    handler = firefox.script.add_javascript_error_handler(lambda error: errors.append(error.text))
    yield visitor
    firefox.script.remove_javascript_error_handler(handler)
    assert not errors


def test_from_signing_up_through_a_whole_match_to_the_standings(player):
    name = f"Ñaña {secrets.token_hex(3)}"
    player.open("/registro")
    player.find("[name=username]").send_keys(name)
    player.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
    player.press("Ya lo guardé")
    player.press("Jugar")
    for _ in range(5):
        if player.has_turn():
            player.play_by_mouse()
    player.driver.refresh()
    while player.has_turn():
        player.play_by_keyboard()
    player.until(lambda _: 40 in player.scores())
    player.press("Verificar el reparto")
    player.sees("Reparto limpio")
    player.press("Cerrar")

    player.press("Repasar la partida")
    player.press("Al final")
    player.until(lambda _: "40" in [score.text for score in player.all(".seat .score")])
    player.until(
        lambda _: player.open("/tabla") or (player.find("h1") and player.all("tr[aria-current]"))
    )
    assert player.find("tr[aria-current] th bdi").text == name


def test_a_guest_sits_down_at_an_invite_and_sees_the_host_leave(player, embedded):
    host = Player(embedded.url)
    waiting = host.ask("POST", "/v1/matches", {"friend": True, "cut": True})
    player.open(f"/invitacion/{waiting['invite']}")
    player.press("Sentarme como invitado")
    player.sees("Cortando la baraja")
    host.ask("POST", f"/v1/matches/{waiting['id']}/abandon")
    player.sees(f"{host.username} abandonó")


def test_a_lesson_is_passed(player):
    player.open("/aprende/caida")
    assert player.has_turn()
    player.click(lambda: player.all(".hand [data-card='7D']"))
    player.sees("¡Eso es!")
