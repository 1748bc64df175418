"""The lessons on a phone, and across a change of language."""

import pytest
from playwright.sync_api import expect

from .test_layout import assert_all_in_sight, at_each_size
from .visitor import PHONE, boxes


def test_what_the_partner_took_can_be_looked_up_on_a_phone(visit, embedded):
    player = visit(embedded, PHONE)
    player.page.goto("/aprende/contar")
    player.has_turn()
    player.press("Jugadas")
    line = player.page.get_by_role("dialog").get_by_role("listitem").filter(has_text="se lleva")
    expect(line).to_contain_text("Mama Rosa: Q")
    player.assert_usable()


def test_a_passed_lesson_stays_passed_in_the_other_language(visit, embedded):
    player = visit(embedded)
    player.page.goto("/aprende/caida")
    player.has_turn()
    player.hand.locator("[data-card='7D']").click()
    player.sees("¡Eso es!")
    hand = player.cards(".hand.near")
    player.press("Ajustes")
    player.page.get_by_label("English").click()
    player.press("Close")
    player.sees("That's it!")
    assert player.cards(".hand.near") == hand
    player.press("Next lesson")
    assert player.has_turn()


@pytest.mark.parametrize("name", ["elige", "parejas", "contar"])
def test_a_lesson_fits_a_phone_on_its_side(visit, embedded, name):
    player = visit(embedded)
    player.page.goto(f"/aprende/{name}")
    player.has_turn()
    for _ in at_each_size(player, [(640, 320), (667, 331), (740, 360), (844, 390)]):
        assert_all_in_sight(player)
        lowest = max(box["bottom"] for box in boxes(player.hand.locator("button")))
        assert lowest <= player.page.viewport_size["height"]
