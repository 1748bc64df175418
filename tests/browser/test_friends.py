import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from .visitor import PASSWORD, PHONE


def seated(host, friend):
    """The link's path, once both sit at a match that the deal itself didn't end."""
    while True:
        link = urlsplit(host.invite()).path
        friend.page.goto(link)
        friend.sees("te guarda el puesto")
        friend.assert_usable()
        friend.press("Sentarme como invitado")
        view = host.api_until(f"/v1/matches/{host.match_id}", lambda view: view["hand"])
        if view["status"] == "playing":
            return link


def assert_moved_on(first, host, friend):
    """Both sit at one new match."""
    for player in (friend, host):
        expect(player.page).not_to_have_url(re.compile(first))
        expect(player.page.locator(".hand.near .card")).to_have_count(5)
    assert host.match_id == friend.match_id


def test_a_cut_on_its_way_as_the_table_fills_is_not_sent_again(visit, embedded):
    host, friend = visit(embedded), visit(embedded, PHONE)
    cuts = host.hold("**/cut")
    friend.page.goto(urlsplit(host.invite()).path)
    friend.press("Sentarme como invitado")
    host.sees("Cortando la baraja")
    [cut] = cuts
    cut.continue_()
    host.api_until(f"/v1/matches/{host.match_id}", lambda view: view["dealer"] is not None)
    assert cuts == [cut]


def test_two_friends_from_the_invite_to_the_rematch(visit, platform):
    host, friend = visit(platform), visit(platform, PHONE, gateway=-1)
    name = host.sign_up()
    link = seated(host, friend)
    expect(friend.page.locator(".seat.far bdi")).to_have_text(name)
    for player in (host, friend):
        expect(player.page.locator(".presence")).to_have_text("en línea")
        expect(player.page.get_by_role("timer")).to_have_text(re.compile(r"quedan \d+:\d\d"))
    for _ in range(4):
        view = host.view()
        mover = (host, friend)[view["turn"]]
        assert mover.has_turn()
        mover.assert_shows(mover.view())
        mover.play_by_keyboard()
        host.api_until(f"/v1/matches/{view['id']}", lambda now, seq=view["seq"]: now["seq"] > seq)
    friend.assert_usable()

    friend.press("Volver")
    expect(host.page.locator(".presence")).to_have_text("sin conexión")
    friend.page.goto(link)
    expect(host.page.locator(".presence")).to_have_text("en línea")

    host.leave()
    friend.sees(f"{name} abandonó la partida")
    for player in (host, friend):
        player.sees("no suman en la tabla")
        player.press("Verificar el reparto")
        player.sees("Reparto limpio")
        player.press("Cerrar")

    first = host.match_id
    friend.press("Revancha")
    friend.sees("Pediste la revancha")
    host.sees("te pide la revancha")
    host.press("Aceptar la revancha")
    assert_moved_on(first, host, friend)


def test_a_cancelled_invite_says_so(visit, platform):
    host, friend = visit(platform, PHONE), visit(platform, gateway=-1)
    friend.excuse("status of 40[49]")
    friend.page.goto(urlsplit(host.invite()).path)
    friend.sees("Un amigo te guarda el puesto")
    host.sees("Vence en")
    host.assert_usable()
    host.press("Cancelar la invitación")
    host.sees("Te espera")
    friend.press("Sentarme como invitado")
    friend.sees("se canceló")
    friend.page.reload()
    friend.sees("Esta invitación ya no sirve")
    host.press("Historial")
    expect(host.page.locator(".matches li")).to_have_text(
        re.compile("^InvitaciónNo cuenta · La mesa se canceló")
    )


def test_a_stale_lobbys_cancel_leads_to_the_table(visit, platform):
    host, friend = visit(platform), visit(platform, gateway=-1)
    host.excuse("status of 409")
    stale = True
    host.page.route_web_socket("**/stream", lambda socket: stale or socket.connect_to_server())
    friend.page.goto(urlsplit(host.invite()).path)
    friend.press("Sentarme como invitado")
    # With no frame the host hasn't cut, so no deal can have ended the match.
    friend.sees("Cortando la baraja")
    stale = False
    host.press("Cancelar la invitación")
    expect(host.page.locator(".hand.near .card")).to_have_count(5)
    assert host.view()["abandoned"] is None


def test_a_rematch_is_offered_again_and_accepted_from_the_replay(visit, platform):
    host, friend = visit(platform), visit(platform, PHONE, gateway=-1)
    seated(host, friend)
    first = host.match_id
    host.leave()
    friend.press("Repasar la partida")
    host.press("Revancha")
    expect(friend.alerts).to_contain_text("te pide la revancha")
    friend.assert_usable()
    host.press("Cancelar la invitación")
    expect(friend.alerts).to_be_empty()
    host.page.goto(f"/mesa/{first}")
    host.press("Revancha")
    friend.press("Aceptar la revancha")
    assert_moved_on(first, host, friend)


def test_a_deleted_account_is_named_so_and_is_offered_no_rematch(visit, embedded):
    host, friend = visit(embedded), visit(embedded, PHONE)
    host.sign_up()
    seated(host, friend)
    host.page.goto("/cuenta")
    host.press("Eliminar mi cuenta")
    host.page.get_by_role("dialog").get_by_label("Contraseña").fill(PASSWORD)
    host.excuse("status of 401")
    friend.excuse("status of 409")
    host.press("Eliminar para siempre")
    expect(friend.ending).to_be_visible()
    friend.page.reload()
    friend.sees("Cuenta eliminada abandonó la partida")
    expect(friend.ending.get_by_role("button", name="Revancha")).to_have_count(0)
    friend.page.goto("/historial")
    expect(friend.page.locator(".matches li").first).to_contain_text("Cuenta eliminada abandonó")


def test_an_invite_link_works_with_the_end_of_its_sentence(visit, embedded):
    link, friend = visit(embedded).invite(), visit(embedded)
    for ending in (".", ")", ").", "!", "»", ",%20"):
        friend.page.goto(link + ending)
        friend.sees("te guarda el puesto")
        expect(friend.page).to_have_url(link)
