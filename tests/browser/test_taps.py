"""One tap, or one press of a key, does one thing."""

import pytest
from playwright.sync_api import expect

from .visitor import PHONE


def count_starts(player):
    """The page's own count, which is right as soon as a click has been handled."""
    player.page.evaluate("""() => {
      const send = fetch;
      window.starts = 0;
      window.fetch = (url, init) => {
        if (init.method === "POST" && `${url}`.endsWith("/v1/matches")) starts++;
        return send(url, init);
      };
    }""")
    return lambda: player.page.evaluate("starts")


@pytest.mark.parametrize("screen", ["home", "rivals", "ending"])
def test_a_second_tap_while_the_table_loads_starts_no_second_match(visit, embedded, screen):
    player = visit(embedded)
    player.sign_up()
    if screen == "ending":
        player.ended_match(plays=0)
    elif screen == "rivals":
        player.page.goto("/rivales")
    buttons = player.page.locator("main button.primary")
    expect(buttons.first).to_be_visible()
    starts, loading = count_starts(player), player.hold("**/players")
    buttons.first.dispatch_event("click")
    player.until(lambda: loading, "the table to be asked for")
    buttons.last.dispatch_event("click")
    assert starts() == 1
    loading[0].continue_()
    player.has_turn()


@pytest.mark.parametrize("ended_since", [False, True])
def test_a_tap_after_a_lost_answer_leaves_no_unseen_match(visit, embedded, ended_since):
    player, lost = visit(embedded), []

    def lose_the_answer(route):
        lost.append(route.fetch().json()["id"])
        # The client doesn't retry a 500 by itself, so the retry is the player's.
        route.fulfill(status=500)

    player.sign_up()
    player.excuse("status of 500")
    player.page.route("**/v1/matches", lose_the_answer, times=1)
    player.press("Jugar")
    player.sees("El servidor no responde")
    if ended_since:
        headers = {"Authorization": f"Bearer {player.token}"}
        assert player.context.request.post(f"/v1/matches/{lost[0]}/abandon", headers=headers).ok
    player.press("Jugar")
    player.has_turn()
    assert (player.match_id != lost[0]) == ended_since


def test_a_double_click_plays_one_card(visit, embedded):
    player = visit(embedded)
    under_pointer = "({x, y}) => !!document.elementFromPoint(x, y).closest('.asking .hand button')"
    exposed = []

    def next_turn(spot):
        player.api_until(f"/v1/matches/{before['id']}", lambda now: now["seq"] > before["seq"])
        expect(player.hand.locator("button")).to_have_count(4)
        player.has_turn()
        exposed.append(player.page.evaluate(under_pointer, spot))

    while not any(exposed):
        player.sit()
        before = player.view()
        # With at most one card on the table, no card has a choice of captures.
        player.double_click(player.hand.locator("button").nth(1), next_turn)
        assert player.page.locator(".asking, .ending").count() == 1
        assert not player.options.count()
        assert player.own_plays_since(before) == 1


def test_the_arrows_pick_a_capture_while_the_question_is_up(visit, embedded):
    player = visit(embedded)
    player.page.goto("/aprende/elige")
    player.has_turn()
    player.page.keyboard.press("2")
    player.sees("¿Cuáles te llevas?")
    player.page.keyboard.press("ArrowRight")
    player.page.keyboard.press("Enter")
    expect(player.hand.locator("button")).to_have_count(3)
    assert player.cards(".hand.near") == ["AD", "JC", "QH"]


def test_the_arrows_pass_over_a_card_with_several_captures(visit, embedded):
    player = visit(embedded)
    player.page.goto("/aprende/elige")
    player.has_turn()
    for key in ("1", "ArrowRight"):
        player.page.keyboard.press(key)
    expect(player.page.locator(".offer")).to_contain_text("tiene 2 jugadas")
    player.page.keyboard.press("ArrowRight")
    expect(player.hand.locator("[data-card='JC']")).to_be_focused()


def test_a_held_enter_picks_no_capture(visit, embedded):
    player = visit(embedded)
    player.page.goto("/aprende/elige")
    player.has_turn()
    player.page.keyboard.press("2")
    for _ in range(5):
        player.page.keyboard.down("Enter")
    player.page.keyboard.up("Enter")
    assert player.options.count() == 2
    expect(player.options.first).to_be_focused()


def test_the_highlight_follows_the_mouse_while_several_captures_are_on_offer(visit, embedded):
    player = visit(embedded)
    player.page.goto("/aprende/elige")
    player.has_turn()
    taken = player.page.locator(".places .taken")
    player.hand.locator("[data-card='6D']").click()
    expect(player.options).to_have_count(2)
    player.hand.locator("[data-card='JC']").hover()
    expect(player.page.locator(".offer")).to_contain_text("se queda en la mesa")
    expect(taken).to_have_count(0)
    player.page.locator(".advice").hover()
    expect(player.options).to_have_count(2)
    expect(taken).to_have_count(3)


def test_the_rivals_show_a_live_match_and_ask_before_a_second(visit, embedded):
    player = visit(embedded, PHONE)
    player.sit()
    first, rival = player.match_id, player.api("/v1/rivals")["rivals"][5]
    for choice in ("Seguir jugando", "Empezar otra"):
        player.page.goto("/rivales")
        player.sees("Tienes una partida en juego")
        player.assert_usable()
        player.press(f"Jugar contra {rival['name']}")
        player.sees("el tiempo de esa sigue corriendo")
        player.press(choice)
        player.has_turn()
        assert (player.match_id == first) == (choice == "Seguir jugando")
