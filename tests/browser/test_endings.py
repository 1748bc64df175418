"""Every screen tells one story of how a match ended: for each cause, at two seats and at four."""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.support import Platform, wait_until
from tests.support.platform_fixtures import UNLIMITED
from tests.support.playing import Player

from .test_pairs import play_by_api
from .visitor import PASSWORD, PHONE

QUITO = {"ruleset": "quito"}
CAUSES = ("played", "left", "timed_out", "no_show", "ruling", "cancelled", "expired", "voided")
# Only the API acts within these times. The browsers come when every match has ended.
SOON = dict.fromkeys(
    ("CUARENTA_INVITE_SECONDS", "CUARENTA_ARRIVAL_SECONDS", "CUARENTA_TURN_SECONDS"), 10
) | {"CUARENTA_RESERVE_SECONDS": 0, "CUARENTA_PAIRING_SECONDS": 0.2}
IN_THE_HISTORY = {
    "won": "Ganaste",
    "lost": "Perdiste",
    "abandoned": "Abandono",
    "none": "No cuenta",
}
WORTH = {
    "won": "Cuenta como victoria de tu lado.",
    "lost": "Cuenta como derrota de tu lado.",
    "abandoned": "Cuenta como abandono.",
    "none": "No cuenta como victoria ni como derrota.",
}
TOLD = {
    "left": "{} abandonó la partida",
    "timed_out": "A {} se le acabó el tiempo",
    "no_show": "{} no llegó a la mesa",
    "ruling": "La organización decidió la partida",
    "cancelled": "La mesa se canceló antes de repartir",
    "expired": "La mesa venció sin llenarse",
    "voided": "La partida se anuló",
}
TOLD_TO_THE_CULPRIT = {
    "left": "Abandonaste la partida",
    "timed_out": "Se te acabó el tiempo",
    "no_show": "No llegaste a la mesa",
}


class Story(NamedTuple):
    """What the test brought about. `seated` are `Player`s by seat, and `winner` is a side."""

    cause: str
    match: str
    seated: list
    winner: int | None = None
    culprit: Player | None = None

    def result_of(self, player):
        if self.winner is None:
            return "none"
        if player is self.culprit:
            return "abandoned"
        return "won" if self.seated.index(player) % 2 == self.winner else "lost"

    def cause_for(self, player):
        if player and player is self.culprit:
            return TOLD_TO_THE_CULPRIT[self.cause]
        return TOLD[self.cause].format(self.culprit and self.culprit.username)

    @property
    def winners(self):
        """As a pattern, since the Spanish for "and" depends on the next word."""
        return " [ye] ".join(re.escape(each.username) for each in self.seated[self.winner :: 2])


def view_of(player, match):
    return player.ask("GET", f"/v1/matches/{match}")


def invite(people, **more):
    body = QUITO | {"friend": True, "seats": len(people)} | more
    return people[0].ask("POST", "/v1/matches", body)


def among_friends(people):
    """A live match. One that the deal itself ends would be counted too, so it waits for a cut."""
    view = invite(people, cut=True)
    for friend in people[1:]:
        friend.ask("POST", f"/v1/invites/{view['invite']}", QUITO)
    return view["id"]


def cut(match, people):
    for each in people:
        view = each.ask("POST", f"/v1/matches/{match}/cut", {"text": "-"})
    if view["status"] != "playing":
        raise DoubleRondaError


class DoubleRondaError(Exception):
    """The deal has ended a match that was to end otherwise."""


def in_a_tournament(people):
    """Its path, its only match, and who sits where."""
    terms = QUITO | {"name": "Copa", "format": "knockout", "seats": len(people), "cut": True}
    path = f"/v1/tournaments/{people[0].ask('POST', '/v1/tournaments', terms)['id']}"
    for seat, each in enumerate(people):
        partner = {"partner": people[seat - 2].username} if len(people) == 4 else None
        each.ask("POST", f"{path}/entries", partner)
    people[0].ask("POST", f"{path}/start")
    [table] = wait_until(lambda: people[0].ask("GET", path)["tables"], "the table")
    by_name = {each.username: each for each in people}
    return path, table["match"], [by_name[name] for name in table["players"]]


def dealt_in_a_tournament(people):
    path, match, seated = in_a_tournament(people)
    for each in seated:
        view_of(each, match)
    wait_until(lambda: view_of(seated[0], match)["status"] == "cutting", "all to turn up")
    cut(match, seated)
    return path, match, seated


def forfeit(cause, match, seated, culprit):
    return Story(cause, match, seated, 1 - seated.index(culprit) % 2, culprit)


def played(people):
    cut(match := among_friends(people), people)
    return Story("played", match, people, play_by_api(match, people)["winner"])


def left(people):
    _, match, seated = dealt_in_a_tournament(people)
    people[0].ask("POST", f"/v1/matches/{match}/abandon")
    return forfeit("left", match, seated, people[0])


def timed_out(people):
    """Among strangers, so it is rated."""
    body = QUITO | {"anyone": True, "seats": len(people)}
    with ThreadPoolExecutor(len(people)) as pool:
        views = list(pool.map(lambda each: each.ask("POST", "/v1/matches", body), people))
    [match] = {view["id"] for view in views}
    seated = sorted(people, key=lambda each: view_of(each, match)["seat"])
    dealt = wait_until(lambda: (v := view_of(seated[0], match))["status"] != "waiting" and v, "all")
    if dealt["turn"] is None:
        raise DoubleRondaError
    if seated[dealt["turn"]] is people[0]:  # The reader is to be told of somebody else.
        play = view_of(people[0], match)["legal"][0] | {"seq": dealt["seq"]}
        dealt = people[0].ask("POST", f"/v1/matches/{match}/plays", play)
    return forfeit("timed_out", match, seated, seated[dealt["turn"]])


def no_show(people):
    _, match, seated = in_a_tournament(people)
    for each in people[:-1]:
        view_of(each, match)
    return forfeit("no_show", match, seated, people[-1])


def ruling(people):
    path, match, seated = dealt_in_a_tournament(people)
    winner = 1 - seated.index(people[0]) % 2
    people[0].ask("POST", f"{path}/settlements", {"match": match, "winner": winner})
    return Story("ruling", match, seated, winner)


def cancelled(people):
    people[0].ask("POST", f"/v1/matches/{(match := invite(people)['id'])}/abandon")
    return Story("cancelled", match, people)


def expired(people):
    return Story("expired", invite(people)["id"], people)


def voided(people):
    """It is left live, for the restore."""
    cut(match := among_friends(people), people)
    return Story("voided", match, people)


def stories_at(url, seats):
    """New players' match for each cause. The first of them is in all, and is the one who reads."""
    while True:
        people = [Player(url) for _ in range(seats)]
        stages = (played, left, timed_out, no_show, ruling, cancelled, expired, voided)
        try:
            return people[0], [stage(people) for stage in stages]
        except DoubleRondaError:
            continue


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    """A platform restored from the backup of one on which every cause but `voided` came about."""
    folder = tmp_path_factory.mktemp("endings")
    with Platform("embedded", folder / "first", env=UNLIMITED | SOON) as first:
        casts = {seats: stories_at(first.url, seats) for seats in (2, 4)}
        for reader, stories in casts.values():
            for story in stories[:-1]:
                wait_until(lambda r=reader, s=story: view_of(r, s.match)["outcome"], story.cause)
        done = first.run("backup", folder / "backup")
        assert done.returncode == 0, done.stderr
    restored = Platform("embedded", folder / "restored", env=UNLIMITED)
    restored.start("--restore", folder / "backup")
    try:
        yield restored, casts
    finally:
        restored.stop()


def read_as_player(visitor, reader, story):
    page, result = visitor.page, story.result_of(reader)
    page.goto(f"/mesa/{story.match}")
    if story.cause == "played":
        won = "¡Gana(ste|mos)!" if result == "won" else f"Gan(ó|aron) {story.winners}"
        expect(visitor.ending.locator("h2")).to_have_text(re.compile(won))
        told = "(Ganaste|Ganó tu lado), 40–" if result == "won" else f"{won}, 40–"
    else:
        for words in (story.cause_for(reader), WORTH[result]):
            visitor.sees(words)
        told = re.escape(f"{story.cause_for(reader)}. {WORTH[result]}")
    page.goto(f"/repeticion/{story.match}")
    visitor.sees(re.compile(told))


def read_as_spectator(visitor, story):
    if story.cause == "played":
        told = f"Gan(ó|aron) {story.winners}, 40–"
    elif story.winner is None:
        told = re.escape(f"{story.cause_for(None)}. {WORTH['none']}")
    else:
        told = rf"{re.escape(story.cause_for(None))}\. Cuenta como victoria de {story.winners}\."
    visitor.page.goto(f"/mirar/{story.match}")
    visitor.sees(re.compile(told))


@pytest.mark.parametrize("seats", [2, 4])
def test_every_screen_tells_the_same_story_of_each_cause(visit, staged, seats):
    platform, (reader, stories) = staged[0], staged[1][seats]
    assert tuple(story.cause for story in stories) == CAUSES
    player, spectator = visit(platform, PHONE), visit(platform)
    player.sign_in(reader, "/historial")
    for story, line in zip(reversed(stories), range(len(CAUSES)), strict=True):
        entry = player.page.locator(".matches li").nth(line)
        expect(entry.locator("b")).to_have_text(IN_THE_HISTORY[story.result_of(reader)])
        if story.cause != "played":
            expect(entry).to_contain_text(f" · {story.cause_for(reader)} · ")
    player.assert_usable()

    for story in stories:
        read_as_player(player, reader, story)
        read_as_spectator(spectator, story)

    results = [story.result_of(reader) for story in stories]
    counts = {"Ganadas": "won", "Perdidas": "lost", "Abandonadas": "abandoned"}
    totals = ["Partidas5", *(f"{name}{results.count(of)}" for name, of in counts.items())]
    profile = f"/v1/players/{reader.username}"
    player.api_until(profile, lambda found: found["matches"] >= 5)
    [rating] = player.api_until(f"{profile}/ratings", lambda found: found["ratings"])["ratings"]
    spectator.page.goto(f"/jugador?nombre={reader.username}")
    expect(spectator.page.locator(".totals div")).to_contain_text(totals)

    # Of all these, only the time-out was among strangers.
    has_won = results[CAUSES.index("timed_out")] == "won"
    assert (rating["seats"], rating["played"], rating["rating"] > 1500) == (seats, 1, has_won)
    spectator.page.locator(".rating h3 a").click()
    row = spectator.page.locator("tbody tr", has_text=reader.username)
    expect(row.locator(".points")).to_contain_text(str(rating["rating"]))


def test_the_history_leaves_out_searches_that_found_no_table(visit, start_platform):
    platform = start_platform("embedded", env={"CUARENTA_PAIRING_SECONDS": 0.01})
    player, visitor = Player(platform.url), visit(platform, PHONE)
    player.ask("POST", f"/v1/matches/{player.start()}/abandon")
    for _ in range(21):  # More than a page.
        search = player.ask("POST", "/v1/matches", {"anyone": True})
        player.ask("POST", f"/v1/matches/{search['id']}/abandon")
    visitor.sign_in(player, "/historial")
    expect(visitor.page.locator(".matches li")).to_have_text([re.compile("Panchito")])


def dealt_table(people, others):
    while True:
        view = people[0].ask("POST", "/v1/matches", QUITO | {"others": others})
        for friend in people[1:]:
            view = friend.ask("POST", f"/v1/invites/{view['invite']}", QUITO)
        if view["status"] == "playing":
            return view["id"]


def test_one_who_leaves_a_table_of_four_is_not_among_its_winners(visit, embedded):
    host, friend = people = [Player(embedded.url) for _ in range(2)]
    match = dealt_table(people, ["panchito", "friend", "segundo"])
    leaver, stayer, spectator = (visit(embedded, PHONE) for _ in range(3))
    leaver.sign_in(friend, f"/mesa/{match}")
    leaver.leave()
    leaver.sees("Los demás siguen jugando")

    last = host.play(match)
    sides = (f"{host.username} y Don Segundo 3", "Panchito y Don Segundo")
    score = "{}–{}".format(*sorted(last["scores"], reverse=True))
    told = f"Ganaron {sides[last['winner']]}, {score}."
    leaver.sees(f"Los demás siguieron sin ti. {told}")
    leaver.press("Repasar la partida")
    own = f"Abandonaste la partida. Cuenta como abandono. Los demás siguieron sin ti. {told}"
    expect(leaver.page.locator(".outcome")).to_contain_text(own)
    spectator.page.goto(f"/repeticion/{match}")
    expect(spectator.page.locator(".outcome")).to_contain_text(told)
    stayer.sign_in(host, "/historial")
    company = f"Con {friend.username} (luego Don Segundo 3), contra Panchito y Don Segundo"
    expect(stayer.page.locator(".matches li bdi").first).to_have_text(company)


@pytest.mark.parametrize("is_full", [False, True])
def test_one_who_leaves_before_the_deal_is_told_that_it_costs_nothing(visit, embedded, is_full):
    host, friend, visitor = Player(embedded.url), Player(embedded.url), visit(embedded)
    others = ["friend", "panchito", "panchito" if is_full else "friend"]
    view = host.ask("POST", "/v1/matches", QUITO | {"others": others, "cut": True})
    friend.ask("POST", f"/v1/invites/{view['invite']}", QUITO)
    friend.ask("POST", f"/v1/matches/{view['id']}/abandon")
    visitor.sign_in(friend, f"/mesa/{view['id']}")
    visitor.sees(f"Dejaste tu puesto antes del reparto. {WORTH['none']}")


def test_a_guest_who_signs_up_among_strangers_is_named_and_moves_no_rating(visit, unhurried):
    account, visitor = Player(unhurried.url), visit(unhurried, PHONE)
    guest = Player(unhurried.url)
    guest.token = guest.ask("POST", "/v1/guests")["token"]
    while True:
        with ThreadPoolExecutor(2) as pool:
            asked = [
                pool.submit(each.ask, "POST", "/v1/matches", {"anyone": True})
                for each in (account, guest)
            ]
        [match] = {each.result()["id"] for each in asked}
        view_of(account, match), view_of(guest, match)
        if view_of(account, match)["status"] != "finished":
            break
    visitor.sign_in(account, f"/mesa/{match}")
    visitor.sees("Con invitado: sin puntaje")
    opponent = visitor.page.locator(".seat.far bdi")
    expect(opponent).to_have_text("Invitado")

    name = f"{account.username} 2"
    signed_up = guest.ask("POST", "/v1/me/account", {"username": name, "password": PASSWORD})
    expect(opponent).to_have_text(name)
    guest.token = signed_up["token"]
    guest.ask("POST", f"/v1/matches/{match}/abandon")
    for words in (f"{name} abandonó la partida", WORTH["won"], "No mueve los puntajes"):
        expect(visitor.ending).to_contain_text(words)
    visitor.api_until(f"/v1/players/{name}", lambda found: found["abandoned"])
    assert visitor.api(f"/v1/players/{name}/ratings") == {"ratings": []}
