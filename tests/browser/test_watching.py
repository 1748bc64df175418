"""A live match, for somebody with no seat at it."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import LINK_ERRORS, PHONE


def assert_watches(spectator, view):
    """The table on screen comes to be the view's, with every hand face down."""
    page = spectator.page
    expect(page.locator(".stock b")).to_have_text(str(view["stock"]))
    expect(page.locator(".hand .back")).to_have_count(sum(view["held"]))
    expect(page.locator(".status")).to_contain_text("Le toca a")
    assert spectator.cards(".places") == sorted(view["table"])
    assert spectator.cards(".hand") == []
    for side, place in enumerate(("near", "far")):
        expect(page.locator(f".{place} .score")).to_have_text(str(view["scores"][side]))


def test_a_spectator_comes_late_loses_the_link_and_is_left_at_the_replay(visit, embedded):
    player, spectator = Player(embedded.url), visit(embedded, PHONE)
    spectator.excuse(f"status of 40[19]|{LINK_ERRORS}")
    while (view := player.play(match := player.start(), plays=2))["status"] != "playing":
        pass
    # Each of a match's addresses leads a visitor to it.
    for screen in ("mesa", "repeticion", "mirar"):
        spectator.page.goto(f"/{screen}/{match}")
        assert_watches(spectator, view)
    expect(spectator.page.locator(".seat.near bdi")).to_have_text(player.username)
    spectator.assert_usable()
    assert spectator.token is None

    spectator.context.set_offline(True)
    expect(spectator.alerts).to_contain_text("Se fue la conexión")
    view = player.play(match, plays=2)
    spectator.context.set_offline(False)
    if view["status"] == "playing":
        assert_watches(spectator, view)
    expect(spectator.alerts).to_be_empty()

    view = player.play(match)
    expect(spectator.page).to_have_url(re.compile(f"/repeticion/{match}"))
    score = "{}–{}".format(*sorted(view["scores"], reverse=True))
    expect(spectator.page.locator(".outcome")).to_contain_text(score)
    expect(spectator.page.locator(".status")).to_have_text(re.compile(r"^Jugada (\d+) de \1$"))


def test_a_guest_shares_their_table_which_leaves_no_replay(visit, embedded):
    player, spectator = visit(embedded, PHONE), visit(embedded)
    player.sit()
    player.press("Invitar a mirar")
    link = player.page.get_by_label("Enlace para mirar").input_value()
    player.press("Cerrar")
    spectator.page.goto(urlsplit(link).path)
    assert_watches(spectator, player.view())
    player.leave()
    expect(spectator.ending).to_contain_text("Invitado abandonó la partida")
    expect(spectator.ending).to_contain_text("no hay repetición")
    spectator.assert_usable()
