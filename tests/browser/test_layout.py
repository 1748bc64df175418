"""What must stay in sight, and tell itself apart, at awkward sizes and in any system font."""

import json
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from cuarenta_rules import DECK
from tests.support.playing import Player

from .measures import assert_legible, in_each_setting
from .test_strangers import meet
from .typefaces import in_each_typeface
from .visitor import boxes, boxes_overlap


def at_each_size(visitor, sizes):
    """One page, at each size in each typeface: only its style sheets depend on those."""
    for width, height in sizes:
        print(f"at {width} by {height}")  # Shown if the test fails.
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.wait_for_function(f"innerWidth === {width} && innerHeight === {height}")
        yield from in_each_typeface(visitor.page)


def fits_its_box(element):
    return element.evaluate("(e) => e.scrollWidth <= e.clientWidth")


def test_the_name_is_whole_on_a_tablet(visit, embedded):
    visitor = visit(embedded)
    visitor.sign_in(Player(embedded.url, "ñaño 08080808"))
    for _ in at_each_size(visitor, [(width, 1112) for width in (832, 834, 1024, 1090)]):
        assert fits_its_box(visitor.page.locator(".who span"))
        assert fits_its_box(visitor.page.locator("html"))
    visitor.assert_usable()


# Plays that leave a table on which a 7 has so many captures.
TABLES = {
    1: "2C 2D AC AD KC QC JC 6C 5C 2H",
    2: "2C 2D AC AD KC QC JC 7C 5C 2H",
    3: "AC AD KC QC JC 7C 6C 5C 2C AH",
    5: "KC QC JC 7C 6C 5C 4C 3C 2C AC",
}


SIZES = [(320, 568), (360, 740), (740, 360), (1280, 800)]


@pytest.mark.parametrize("captures", TABLES)
def test_the_captures_cover_no_card(visit, embedded, captures):
    plays = TABLES[captures].split()
    top = [*plays[::2], *plays[1::2], "7H", "KH", "QH", "JH", "6H", "KS", "QS", "JS", "6S", "5S"]
    crowded = {
        "dealer": 1,
        "decks": [top + [card for card in DECK if card not in top]],
        "plays": [{"card": card} for card in plays],
    }
    visitor = visit(embedded)
    open_lesson(visitor, "elige", crowded)
    visitor.page.keyboard.press("2")
    for _ in at_each_size(visitor, SIZES):
        expect(visitor.options).to_have_count(captures)
        assert visitor.page.get_by_text("¿Cuáles te llevas?").is_visible() == (captures > 1)
        assert_all_in_sight(visitor)
    if captures > 2:
        assert_choices_hold_with_large_text(visitor)


def test_a_table_of_four_hides_nothing(visit, embedded):
    # Each seat in turn lays a card, until a 7 has three captures.
    hands = "KC 6C 2C KD QD", "QC 5C AH KH QH", "JC AC 2D KS QS", "7C AD 7H 6H JH"
    plays = ("KC", "QC", "JC", "7C", "6C", "5C", "AC", "AD", "2C", "AH", "KS")
    top = " ".join(hands).split()
    crowded = {
        "decks": [top + [card for card in DECK if card not in top]],
        "plays": [{"card": card} for card in plays],
    }
    visitor = visit(embedded)
    open_lesson(visitor, "parejas", crowded)
    for _ in at_each_size(visitor, SIZES):
        parts = visitor.page.locator(".seat, .side, .heap, .places, .hand.near, .status")
        assert parts.count() == parts.filter(visible=True).count() == 12
        assert not [pair for pair in combinations(boxes(parts), 2) if boxes_overlap(*pair)]
        assert_all_in_sight(visitor)
    visitor.page.keyboard.press("2")
    for _ in at_each_size(visitor, SIZES):
        expect(visitor.options).to_have_count(3)
        visitor.sees("¿Cuáles te llevas?")
        assert_all_in_sight(visitor)
    assert_choices_hold_with_large_text(visitor)


def assert_choices_hold_with_large_text(visitor):
    visitor.page.evaluate("document.documentElement.style.fontFamily = ''")
    assert_legible(visitor)
    for _ in in_each_setting(visitor):
        assert_all_in_sight(visitor)


def test_the_table_takes_exactly_the_room_that_an_alert_leaves(visit, embedded):
    visitor = visit(embedded)
    visitor.sit()
    visitor.serve_modules()
    # The typefaces must still load, so the page is only told that its connection is lost.
    visitor.page.evaluate(
        "import('/source/js/outage.js').then((o) => o.reportLink('stream', false))"
    )
    expect(visitor.alerts).to_contain_text("reconectando")
    for _ in at_each_size(visitor, [(360, 740), (412, 660), (740, 380), (1280, 800)]):
        alerts, stage, seat = boxes(visitor.page.locator("#alerts, .stage, .seat.near"))
        assert alerts["bottom"] == stage["top"]
        assert seat["bottom"] == visitor.page.viewport_size["height"]
        assert_all_in_sight(visitor)


def test_the_clocks_stay_on_their_seats(visit, unhurried):
    visitor, _ = visitors = [visit(unhurried), visit(unhurried)]
    meet(visitors, "Temporada")
    expect(visitor.page.locator(".clock")).to_be_visible()
    for _ in at_each_size(visitor, SIZES):
        assert all(map(fits_its_box, visitor.page.locator(".seat-name").all()))


def open_lesson(visitor, name, changes):
    visitor.page.route(
        "**/v1/replays",
        lambda route: route.continue_(post_data=json.dumps(route.request.post_data_json | changes)),
    )
    visitor.page.goto(f"/aprende/{name}")
    visitor.has_turn()


def assert_all_in_sight(visitor):
    cards = boxes(visitor.page.locator(".cloth .card").filter(visible=True))
    options, cloth = boxes(visitor.options), visitor.page.locator(".cloth").bounding_box()
    assert cards and all(option["height"] for option in options)
    assert not [pair for pair in product(options, cards) if boxes_overlap(*pair)]
    for box in cards + options:
        assert cloth["y"] <= box["y"] <= cloth["y"] + cloth["height"] - box["height"]


def test_a_lessons_right_and_wrong_differ_in_colour(visit, embedded):
    visitor, colours = visit(embedded), []
    for card in ("7D", "KC"):
        visitor.page.goto("/aprende/caida")
        visitor.has_turn()
        visitor.hand.locator(f"[data-card='{card}']").click()
        colour = visitor.page.locator(".advice strong").evaluate("(e) => getComputedStyle(e).color")
        colours.append([int(part) for part in colour[4:-1].split(",")])
    (red, green, _), wrong = colours
    assert green > red and wrong[0] > wrong[1]
