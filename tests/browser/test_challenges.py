"""Challenging an account, being challenged, and pasting an invite."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.playing import Player

from .visitor import PHONE

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


def challenge(host, invitee, **more):
    return host.ask("POST", "/v1/matches", {"friend": True, "invitee": invitee.username, **more})


def signed_in(visit, platform, onward="/"):
    player, visitor = Player(platform.url), visit(platform, NARROW)
    visitor.sign_in(player, onward)
    return player, visitor


def test_a_challenge_from_a_profile_is_accepted_on_another_screen(visit, embedded):
    (ana, host), (beto, friend) = signed_in(visit, embedded), signed_in(visit, embedded, "/tabla")
    for _ in range(2):  # The second time leads back to the same table.
        host.page.goto(f"/jugador?nombre={quote(beto.username)}")
        host.press(f"Retar a {beto.username}")
        host.page.get_by_label("Mano a mano").check()
        host.assert_usable()
        host.press("Retar")
        host.sees(f"Esperando a {beto.username}")
        host.excuse("status of 409")
    host.assert_usable()

    expect(friend.alerts).to_contain_text(f"{ana.username} te reta a un cuarentita con reglas")
    expect(friend.page).to_have_title(re.compile("te reta"))
    friend.assert_usable()
    friend.press("Aceptar")
    for each in (host, friend):
        expect(each.hand).to_be_visible()
    assert host.match_id == friend.match_id
    expect(friend.alerts).not_to_contain_text("te reta")


def test_a_host_is_told_of_a_decline_at_the_table_or_away_from_it(visit, embedded):
    _, host = signed_in(visit, embedded)
    host.excuse("status of 40[49]")

    def send(name):
        host.page.goto("/")
        host.press("Pegar una invitación o retar a alguien")
        host.page.get_by_label("Nombre de su cuenta").fill(name)
        host.page.keyboard.press("Enter")

    send("nadie de nadie")
    host.sees("No hay ninguna cuenta con ese nombre")
    beto, friend = signed_in(visit, embedded)
    send(f" {beto.username.upper()} ")
    host.sees(f"Esperando a {beto.username}")
    friend.press("Ahora no")
    expect(friend.alerts).to_be_empty()
    host.sees(f"{beto.username} no aceptó tu reto")
    send(beto.username)
    host.sees("acaba de decir que ahora no")

    carla = Player(embedded.url)
    send(carla.username)
    host.sees(f"Esperando a {carla.username}")
    host.page.goto("/aprende")
    carla.ask("PUT", "/v1/me/challenges", {"enabled": False})
    expect(host.alerts).to_contain_text("No aceptaron tu reto")
    host.press("Ver cómo terminó")
    host.sees(f"{carla.username} no aceptó tu reto")
    host.page.goto("/historial")
    expect(host.page.locator(".matches li").last).to_contain_text(f"{beto.username} no aceptó")


def test_a_challenge_moves_no_card_at_a_live_table_and_goes_when_cancelled(visit, embedded):
    (beto, friend), ana = signed_in(visit, embedded), Player(embedded.url)
    friend.sit()
    before = friend.hand.bounding_box()
    view = challenge(ana, beto)
    expect(friend.notice).to_contain_text(f"{ana.username} te reta")
    assert (friend.alerts.inner_text(), friend.hand.bounding_box()) == ("", before)
    friend.leave()
    expect(friend.alerts).to_contain_text(f"{ana.username} te reta")
    ana.ask("POST", f"/v1/matches/{view['id']}/abandon")
    expect(friend.alerts).to_be_empty()


def test_a_challenges_link_serves_its_invitee_alone(visit, embedded):
    ana, beto, reader = Player(embedded.url), Player(embedded.url), visit(embedded, NARROW)
    view = challenge(ana, beto)
    reader.page.goto(f"/invitacion/{view['invite']}")
    reader.sees("Este reto es para una sola cuenta")
    reader.page.locator("main").get_by_role("link", name="Entrar").click()
    reader.give_credentials(beto.username)
    reader.sees(f"{ana.username} te guarda el puesto")
    reader.press("Ahora no")
    reader.sees("Te espera")
    assert ana.ask("GET", f"/v1/matches/{view['id']}")["declined"]


def test_the_account_page_turns_challenges_off_and_leads_to_the_profile(visit, embedded):
    beto, owner = signed_in(visit, embedded, "/cuenta")
    owner.press("No recibir retos")
    owner.sees("Nadie puede retarte")
    assert beto.ask("GET", "/v1/me/challenges") == {"enabled": False}
    owner.page.reload()
    owner.press("Recibir retos")
    owner.sees("puede retarte, y te avisamos")
    owner.assert_usable()
    owner.press("Ver mi perfil")
    owner.sees("Aún no ha terminado ninguna partida")
    expect(owner.page.get_by_role("button", name="Retar")).to_have_count(0)


def test_a_profile_has_the_results_against_rivals_and_no_way_to_those_matches(visit, embedded):
    ana, reader = Player(embedded.url), visit(embedded, NARROW)
    view = ana.ask("POST", "/v1/matches", {"rival": "panchito", "cut": True})
    ana.ask("POST", f"/v1/matches/{view['id']}/abandon")
    reader.page.goto(f"/jugador?nombre={quote(ana.username)}")
    expect(reader.page.locator(".latest-results")).to_contain_text("Abandonó · contra Panchito")
    reader.sees("Las demás solo se ven con su enlace")
    assert view["id"] not in reader.page.content()
    reader.assert_usable()


def test_a_decline_hides_no_forfeit_that_is_still_unread(visit, embedded):
    (ana, host), beto = signed_in(visit, embedded), Player(embedded.url)
    left, declined = (
        ana.ask("POST", "/v1/matches", {"friend": True, "cut": True}),
        challenge(ana, beto),
    )
    beto.ask("POST", f"/v1/invites/{left['invite']}")
    for view in (left, declined):
        host.page.goto(f"/mesa/{view['id']}")
        watched = f"localStorage['cuarenta.watched']?.includes('{view['id']}')"
        host.until(lambda watched=watched: host.page.evaluate(watched), "the table's first frame")
    host.page.goto("/aprende")
    told = host.alerts.get_by_role("link", name="Ver cómo terminó")
    beto.ask("POST", f"/v1/matches/{left['id']}/abandon")
    host.page.reload()
    expect(told).to_have_count(1)
    beto.ask("POST", f"/v1/invites/{declined['invite']}/decline")
    expect(told).to_have_count(2)
    host.assert_usable()
    host.alerts.get_by_role("button", name="Cerrar").last.click()
    expect(told).to_have_attribute("href", f"/mesa/{left['id']}")


def test_a_page_that_nobody_touches_asks_for_challenges_and_rematches_less_often(visit, embedded):
    ana, beto, reader = Player(embedded.url), Player(embedded.url), visit(embedded, NARROW)
    view = ana.ask("POST", "/v1/matches", {"friend": True, "cut": True})
    beto.ask("POST", f"/v1/invites/{view['invite']}")
    beto.ask("POST", f"/v1/matches/{view['id']}/abandon")
    reader.page.clock.install()
    with reader.page.expect_response("**/rematch"):
        reader.sign_in(ana)
    reader.page.clock.pause_at(reader.page.evaluate("Date.now() / 1000 + 600"))
    # Answered in the page, so that the count doesn't depend on the server's pace.
    reader.page.evaluate("""() => {
        const real = fetch;
        window.asked = [];
        window.fetch = async (url, ...rest) => {
            const what = `${url}`.split("/").at(-1);
            if (!["invites", "rematch"].includes(what)) return real(url, ...rest);
            asked.push(what);
            return Response.json({ invites: [] });
        };
    }""")

    def asked_in_a_minute():
        reader.page.evaluate("asked = []")
        for _ in range(60):
            reader.page.clock.run_for(1000)
        return [reader.page.evaluate("asked").count(what) for what in ("invites", "rematch")]

    assert max(asked_in_a_minute()) <= 4
    reader.page.keyboard.press("Shift")
    assert min(asked_in_a_minute()) > 4


def test_a_stranger_can_be_challenged_from_the_ending_the_history_and_the_replay(visit, unhurried):
    (ana, reader), beto = signed_in(visit, unhurried), Player(unhurried.url)
    with ThreadPoolExecutor() as pool:
        view, _ = pool.map(
            lambda who: who.ask("POST", "/v1/matches", {"anyone": True}), (ana, beto)
        )
    beto.ask("GET", f"/v1/matches/{view['id']}")
    reader.page.goto(f"/mesa/{view['id']}")
    expect(reader.hand).to_be_visible()
    reader.leave()
    offer = reader.page.get_by_role("button", name=f"Retar a {beto.username}")
    expect(offer).to_be_visible()
    reader.page.goto("/historial")
    expect(offer).to_be_visible()
    reader.assert_usable()

    reader.api_until(f"/v1/players/{quote(beto.username)}/matches", lambda it: it["matches"])
    reader.page.goto(f"/jugador?nombre={quote(beto.username)}")
    row = reader.page.locator(".recent a")
    result = beto.ask("GET", f"/v1/matches/{view['id']}")["outcome"]["result"]
    expect(row).to_contain_text(f"contra {ana.username}{'Ganó' if result == 'won' else 'Perdió'}")
    reader.assert_usable()
    row.click()
    reader.sees("Quiénes jugaron")
    reader.assert_usable()
    reader.press(f"Retar a {beto.username}")
    reader.press("Retar")
    reader.sees(f"Esperando a {beto.username}")


def test_a_pasted_invite_is_found_however_it_was_sent(visit, embedded):
    ana, reader = Player(embedded.url), visit(embedded, NARROW)
    code = ana.ask("POST", "/v1/matches", {"friend": True})["invite"]
    link, elsewhere = f"{embedded.url}/invitacion/{code}", f"https://otro.test/invitacion/{code}"
    reader.page.goto("/invitacion")
    reader.assert_usable()

    def paste(text):
        reader.page.get_by_label("Enlace o código").fill(text)
        reader.page.keyboard.press("Enter")

    for text in (
        link,
        f"[3/1, 10:02] Ana: ¿Un cuarentita? ({link}). ¡Te espero!",
        f"ve a {link.removeprefix('http://').upper()}?utm=chat, de una",
        f"https://chat.test/l?u={quote(link, safe='')}&h=1",
        f"{link[:-6]}\u200b {link[-6:]}",
        f"No {elsewhere} sino {link}",
        f" «{code.upper()}». ",
        f"el código de acá: {' '.join(re.findall('....', code))} de Ana",
        "-".join(re.findall("....", code)),
    ):
        paste(text)
        reader.sees(f"{ana.username} te guarda el puesto")
        assert reader.page.url == link, text
        reader.page.go_back()
    for text, answer in (
        (elsewhere, "es de otro sitio"),
        ("hola", "no hay una invitación"),
        (f"{embedded.url}/otro/invitacion/{code}", "es de otro sitio"),
        (link[:-1], "no hay una invitación"),
        ("", "Pega el enlace"),
        (f"{embedded.url}/mirar/{code * 2}", "no hay una invitación"),
        ("a " * 3000, "demasiado largo"),
    ):
        paste(text)
        expect(reader.page.locator(".fault").first).to_contain_text(answer)


def test_under_a_prefix_in_english_with_large_text_and_by_keyboard(visit, start_platform):
    public = "https://club.test/cuarenta"
    platform = start_platform("embedded", env={"CUARENTA_PUBLIC_URL": public})
    ana, beto = Player(platform.url, "W" * 32), Player(platform.url)
    reader = visit(platform, NARROW)
    reader.page.goto("/cuarenta/entrar")
    reader.give_credentials(beto.username)
    reader.sees("Te espera")
    reader.page.evaluate("""localStorage["cuarenta/cuarenta.language"] = '"en"'""")
    view = challenge(ana, beto)
    reader.page.goto("/cuarenta/invitacion")
    reader.page.evaluate("document.documentElement.style.fontSize = '150%'")
    expect(reader.alerts).to_contain_text(f"{ana.username} challenges you")
    reader.assert_usable()
    reader.page.get_by_label("link or code").fill(f"Play? {public}/invitacion/{view['invite']}!")
    reader.page.keyboard.press("Enter")
    expect(reader.page).to_have_url(f"/cuarenta/invitacion/{view['invite']}")
    expect(reader.alerts).to_be_empty()
    reader.assert_usable()
    reader.page.go_back()
    reader.alerts.get_by_role("button", name="Accept").focus()
    reader.page.keyboard.press("Enter")
    expect(reader.hand).to_be_visible()
