"""The table, a spectator's screen and the endings, measured on each device and with large text."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.support import wait_until
from tests.support.playing import Player

from .measures import (
    NOTHING_PASSES,
    ON_ITS_SIDE,
    UPRIGHT,
    assert_legible,
    enter,
    faults_of,
    in_each_setting,
    reading,
)
from .test_layout import assert_all_in_sight
from .test_pairs import play_by_api
from .visitor import PHONE, boxes, boxes_overlap

NAMES = ("María de los Ángeles Vaca", "Luis", "Ñaña Rosita", "Washington Yépez")
in_both_languages = pytest.mark.parametrize("language", ["es", "en"])


def among_strangers(platform, seats):
    """A match with a clock and long names, once a side has 26 points, and its players by seat."""
    while True:
        players = [Player(platform.url, f"{name} {secrets.token_hex(2)}") for name in NAMES[:seats]]
        game = {"ruleset": "quito", "seats": seats}
        tickets = [each.ask("POST", "/v1/matches", {"anyone": True} | game) for each in players]
        path = f"/v1/matches/{tickets[-1]['id']}"
        seated = {each.ask("GET", path)["seat"]: each for each in players}
        wait_until(lambda: seated[0].ask("GET", path)["dealer"] is not None, "the deal")  # noqa: B023
        if (view := play_by_api(tickets[-1]["id"], seated, until=26))["turn"] is not None:
            return view, seated


@in_both_languages
@pytest.mark.parametrize("seats", [2, 4])
def test_a_table_its_spectator_and_its_ending(visit, unhurried, seats, language):
    view, seated = among_strangers(unhurried, seats)
    player, spectator = (reading(visit(unhurried, PHONE), language) for _ in range(2))
    enter(player, seated[view["turn"]], f"/mesa/{view['id']}")
    assert player.has_turn()
    assert_legible(player)
    player.page.keyboard.press("1")
    assert_legible(player)
    for _ in in_each_setting(player):
        assert_all_in_sight(player)

    spectator.page.goto(f"/mirar/{view['id']}")
    expect(spectator.page.locator(".status")).not_to_be_empty()
    assert_legible(spectator)
    spectator.assert_usable()

    play_by_api(view["id"], seated)
    expect(player.ending).to_be_visible()
    assert_legible(player)
    player.assert_usable()


@in_both_languages
def test_a_guests_table_its_dialogs_and_both_endings(visit, embedded, language):
    player, spectator = (reading(visit(embedded, PHONE), language) for _ in range(2))
    player.page.goto("/")
    player.page.locator(".seat-offer .primary").first.click()
    # One deal in hundreds ends the match by itself.
    while not player.has_turn():
        player.page.locator(".ending .primary").click()
        expect(player.ending).to_have_count(0)
    spectator.page.goto(f"/mirar/{player.match_id}")
    expect(spectator.page.locator(".status")).not_to_be_empty()
    for dialog in ("watch", "log", "settings", "leave"):
        player.pause()
        player.page.locator(f".bar [data-icon={dialog}]").click()
        assert_legible(player, (UPRIGHT, ON_ITS_SIDE))
        player.assert_usable()
        player.page.keyboard.press("Escape")
    player.play_out()
    for visitor in (player, spectator):
        expect(visitor.ending).to_be_visible()
        assert_legible(visitor)


@in_both_languages
@pytest.mark.parametrize("seats", [2, 4])
def test_a_long_name_on_turn_covers_no_card_and_no_full_pile(visit, unhurried, seats, language):
    view, _ = among_strangers(unhurried, seats)
    spectator = reading(visit(unhurried, PHONE), language)
    spectator.page.goto(f"/mirar/{view['id']}")
    status = spectator.page.locator(".status")
    expect(status).not_to_be_empty()
    # Chance decides the piles and who is on turn, so the widest are written in.
    spectator.page.locator(".heap b").evaluate_all("all => all.forEach((b) => b.textContent = 20)")
    for name in ("Washington Yépez 5290", "María de los Ángeles Vaca 1234", "W" * 30):
        status.locator("bdi").evaluate("(bdi, name) => bdi.textContent = name", name)
        for setting in in_each_setting(spectator):
            assert not faults_of(spectator), setting
            [own], places = boxes(status), boxes(spectator.page.locator(".place"))
            assert places and not any(boxes_overlap(own, place) for place in places), setting


def test_a_notice_covers_nothing(visit, embedded):
    player, visitor = Player(embedded.url), visit(embedded, PHONE)
    while (view := player.play(player.start(), plays=1))["status"] != "playing":
        pass
    visitor.page.add_init_script(NOTHING_PASSES)
    enter(visitor, player, f"/mesa/{view['id']}")
    notice = visitor.page.locator(".table-notice p")
    expect(notice).to_have_text("Seguimos donde quedaste.")
    for setting in in_each_setting(visitor):
        [own] = boxes(notice)
        others = boxes(visitor.page.locator(".board, .bar :is(h1, .icon-button)"))
        assert own["width"] and not any(boxes_overlap(own, other) for other in others), setting


def test_the_measures_find_each_fault(visit, embedded):
    visitor = visit(embedded, PHONE)
    visitor.sit()
    visitor.page.evaluate("""() => {
        const style = (selector) => document.querySelector(selector).style;
        style(".bar .icon-button").width = "34px";
        style(".stock b").fontSize = "11px";
        style(".heap.far b").marginLeft = "-30px";
        style(".heap.near").translate = "-30px";
        style(".bar").width = "200vw";
    }""")
    found = "\n".join(faults_of(visitor))
    for fault in ("target of 34", "text of 11px", "overlap", "cut off", "scrolls sideways"):
        assert fault in found


def test_the_calls_and_the_warning_at_38(visit, embedded):
    visitor = visit(embedded, PHONE, speed="normal")
    visitor.page.goto("/aprende/38")
    visitor.has_turn()
    expect(visitor.page.locator(".tag.hot")).to_be_visible()
    assert_legible(visitor)
    visitor.page.goto("/aprende/caida")
    visitor.has_turn()
    # The call is kept up while it is measured.
    visitor.page.evaluate("""() => new MutationObserver(() => {
        Element.prototype.remove = () => {};
    }).observe(document.querySelector(".banner"), { childList: true })""")
    visitor.hand.locator("[data-card='7D']").press("Enter")
    expect(visitor.page.locator(".call")).to_be_visible()
    assert_legible(visitor)


def test_a_call_at_a_table_of_four_covers_no_name_and_with_usual_text_no_card(visit, unhurried):
    view, seated = among_strangers(unhurried, 4)
    visitor = visit(unhurried, PHONE)
    enter(visitor, seated[view["turn"]], f"/mesa/{view['id']}")
    assert visitor.has_turn()
    # A real call would be gone before it had been measured on each device.
    visitor.page.locator(".banner").evaluate("""(banner) => banner.innerHTML = `
        <div class="call award"><bdi>Luis</bdi>
        <strong>¡Caída!<span class="worth">+2</span></strong><span>¡Dos, señor juez!</span></div>`
    """)
    call = visitor.page.locator(".call")
    call.evaluate("(call) => call.getAnimations().forEach((each) => each.finish())")
    for setting in in_each_setting(visitor):
        [own] = boxes(call)
        others = boxes(visitor.page.locator(".cloth :is(.seat-name, .places, .hand.near .card)"))
        assert len(others) > 4
        if "usual" not in setting:
            others = boxes(visitor.page.locator(".cloth .seat-name"))
        assert not any(boxes_overlap(own, other) for other in others), setting
    visitor.page.keyboard.press("1")
    expect(call).to_be_hidden()
