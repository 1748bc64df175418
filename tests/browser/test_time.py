"""Nobody forfeits unwarned."""

import re
from email.utils import formatdate

from playwright.sync_api import expect

from .visitor import PHONE


def test_a_forfeit_is_warned_of_on_every_screen_and_in_the_title(visit, embedded):
    player = visit(embedded, PHONE)
    player.sit()
    expect(player.page).to_have_title("Te toca · Cuarenta")
    expect(player.alerts).to_be_empty()

    # The page takes the server's time from the Date header of each answer.
    late = formatdate(player.view()["deadline"] - 100, usegmt=True)

    def near_the_deadline(route):
        answer = route.fetch()
        route.fulfill(response=answer, headers=answer.headers | {"date": late})

    player.page.route("**/v1/**", near_the_deadline)
    warning = re.compile(r"^\d:\d\d ¡Juega ya!")
    for arrive in (player.page.reload, lambda: player.page.goto("/aprende")):
        arrive()
        expect(player.alerts).to_have_text(warning)
        expect(player.page).to_have_title(warning)
        player.assert_usable()
    player.press("Ir a la mesa")
    player.has_turn()
    player.leave()
    expect(player.alerts).to_be_empty()
    expect(player.page).to_have_title("La mesa · Cuarenta")
    player.page.unroute_all(behavior="wait")


def test_a_countdown_follows_a_deadline_that_moves_with_no_frame(visit, embedded):
    player = visit(embedded, PHONE)
    player.sit()
    view = player.view()
    now, granted = view["deadline"] + 5, []

    def past_the_deadline(route):
        answer = route.fetch()
        moved = granted and route.request.url.endswith(view["id"])
        body = {"json": answer.json() | {"deadline": now + 100}} if moved else {}
        headers = answer.headers | {"date": formatdate(now, usegmt=True)}
        headers.pop("content-encoding", None)
        headers.pop("content-length", None)
        route.fulfill(response=answer, headers=headers, **body)

    player.page.route("**/v1/**", past_the_deadline)
    player.page.reload()
    expect(player.page.get_by_role("timer")).to_have_text("revisando el tiempo…")
    expect(player.alerts).to_have_text(re.compile(r"^\s*¡Juega ya!"))
    granted.append(True)
    expect(player.page.get_by_role("timer")).to_have_text(re.compile(r"quedan 1:\d\d"))
    player.page.unroute_all(behavior="wait")


def test_a_forfeit_is_warned_of_although_the_browser_holds_a_hidden_tabs_timers(visit, embedded):
    player = visit(embedded, PHONE)
    page = player.page
    page.clock.install()
    player.sit()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    with page.expect_worker():
        page.evaluate("""() => {
            Object.defineProperty(document, "hidden", { value: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""")
    expect(page).to_have_title("Te toca · Cuarenta")
    page.clock.set_system_time(player.view()["deadline"] - 30)
    expect(page).to_have_title(re.compile(r"^\d:\d\d ¡Juega ya!"))


def test_home_states_the_limit_beside_a_live_match(visit, embedded):
    player = visit(embedded, PHONE)
    player.sit()
    player.press("Volver")
    player.sees(f"Tienes {player.api('/v1/limits')['idle_seconds'] / 60:.0f} minutos para cada")


def test_a_host_on_another_screen_learns_that_the_friend_has_sat_down(visit, embedded):
    host, friend = visit(embedded, PHONE), visit(embedded)
    while True:
        with host.page.expect_response("**/cut"):
            link = host.invite()
        match = host.match_id
        host.page.goto("/aprende")
        host.sees("Las reglas")
        expect(host.alerts).to_be_empty()
        friend.page.goto(link)
        friend.press("Sentarme como invitado")
        # The deal itself may end a match, and then nobody is waiting.
        view = host.api_until(f"/v1/matches/{match}", lambda view: view["dealer"] is not None)
        if view["status"] == "playing":
            break
    expect(host.alerts).to_contain_text("Tu amigo ya se sentó")
    expect(host.page).to_have_title(re.compile("^Tu amigo ya se sentó"))
    host.assert_usable()
    host.press("Ir a la mesa")
    expect(host.hand.locator("button")).to_have_count(5)
    expect(host.alerts).to_be_empty()
