"""The viewer and the table's calls, on records that bring up what real deals seldom do."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cuarenta_rules import Game, parse_record, public_view, replay, winning_side

from .visitor import PHONE, overlap

CASES = Path(__file__).parents[2] / "libs/cuarenta-rules/tests"
CALLS = {
    "rules-cases.jsonl": (
        "¡Caída! +2",
        "¡Caída de ronda! +10",
        "¡Limpia! +2",
        "¡Limpia! No vale Está en 38 que no juega",
        "¡Ronda! +6",
        "¡Ronda! No vale Se pasa de 40: 36 + 6",
        "¡Mesa!",
        "¡Cartón! +6 20 cartas: 20 − 14 = 6",
        "¡Cartón! +8 21 cartas: 22 − 14 = 8",
        "38 que no juega",
        "Muerte súbita",
        "¡Zapatero!",
    ),
    "quito-cases.jsonl": (
        "¡Caída! +2 ¡Dos, señor juez!",
        "¡Ronda! +2 ¡Dos por guapo!",
        "¡Ronda! No vale Desde 30",
        "¡Doble ronda!",
        "¡Cartón! +2 19 cartas contra",
        "Dos por dar +2",
        "¡Cuarenta, señores, gracias!",
        "Muerte súbita",
    ),
}
DECK = [rank + suit for rank in "A234567JQK" for suit in "CDHS"]


def record_of(deal, plays, **more):
    top = deal.split()
    decks = [top + [card for card in DECK if card not in top]]
    plays = [{"card": card} for card in plays.split()]
    return {"format": 1, "ruleset": "temporada", "dealer": 1, "decks": decks, "plays": plays} | more


def view_after(record):
    """As much of a public view as a replay reads. A record that stops short is a voided match's."""
    state = replay(parse_record(record)).state
    cause = {"finished": "played", "abandoned": "left", "playing": "voided"}[state.status]
    outcome = {"cause": cause, "winner": winning_side(state), "result": None}
    return public_view(state) | {"outcome": outcome, "seat": None, "absent": [], "kept": False}


def watch(visitor, record, query=""):
    told = {"events": [], "view": view_after(record)}
    visitor.page.route("**/v1/matches/made-up/public?*", lambda route: route.fulfill(json=told))
    visitor.page.route("**/v1/matches/made-up/record", lambda route: route.fulfill(json=record))
    visitor.page.goto(f"/repeticion/made-up{query}")
    visitor.sees("Jugada")


@pytest.mark.parametrize("file", CALLS)
def test_the_events_alone_draw_every_position_and_call_every_award(visit, embedded, file):
    cases = [json.loads(line) for line in (CASES / file).read_text().splitlines()]
    visitor = visit(embedded)
    visitor.page.goto("/")
    visitor.serve_modules()
    drawn, served, calls = visitor.page.evaluate(
        """async (records) => {
          const { EMPTY, advance } = await import("/source/js/table/position.js");
          const { callsFor } = await import("/source/js/table/calls.js");
          const { eventsOf, stepsOf } = await import("/source/js/table/steps.js");
          const gist = ({ hands, table, piles, scores, stock, turn, last }) => ({
            hands: hands.map((hand) => hand.toSorted()), table: table.toSorted(),
            piles, scores, stock, turn, last: turn === null ? null : last,
          });
          const [drawn, served, calls] = [[], [], []];
          for (const record of records) {
            let position = { ...EMPTY, scores: record.start ?? [0, 0] };
            for (const step of await stepsOf(record)) {
              for (const event of eventsOf(step, [0, 1, 2, 3])) {
                position = advance(position, event, 0);
                for (const { title, points, detail } of callsFor(event, position, record.ruleset))
                  calls.push([title, points, detail].filter(Boolean).join(" "));
              }
              drawn.push(JSON.stringify(gist(position)));
              served.push(JSON.stringify(gist(step)));
            }
          }
          return [drawn, served, [...new Set(calls)]];
        }""",
        [case["record"] for case in cases if "error" not in case["expect"]],
    )
    assert drawn == served
    for start in CALLS[file]:
        assert any(call.startswith(start) for call in calls), (start, calls)
    assert not [call for call in calls if "undefined" in call or "NaN" in call]
    untrue = "seis por guapo" if file.startswith("quito") else "Dos por guapo"
    assert not [call for call in calls if untrue in call]


def test_the_viewer_steps_and_scrubs_with_both_hands_shown(visit, embedded):
    visitor = visit(embedded, PHONE)
    watch(visitor, record_of("7H 2C 4S JH KC 7D 3D 5C AH QS", "7H 7D 2C 3D"), "?jugada=1")
    assert visitor.cards(".places") == ["7H"]
    assert visitor.cards(".hand.far") == ["3D", "5C", "7D", "AH", "QS"]
    visitor.press("Jugada siguiente")
    expect(visitor.page.locator(".far .score")).to_have_text("2")
    expect(visitor.page.get_by_role("log")).to_contain_text("¡Caída! +2")
    visitor.page.get_by_role("slider").fill("4")
    assert visitor.cards(".places") == ["2C", "3D"]
    visitor.page.wait_for_url("**?jugada=4")
    visitor.press("Al inicio")
    assert visitor.cards(".hand.near") == ["2C", "4S", "7H", "JH", "KC"]
    visitor.press("Reproducir")
    visitor.sees("Jugada 4 de 4")
    visitor.assert_usable()


def test_a_card_lands_before_it_captures_and_moves_only_if_motion_is_welcome(visit, embedded):
    for motion in ("no-preference", "reduce"):
        visitor = visit(embedded, speed="normal", drawn=True, reduced_motion=motion)
        watch(visitor, record_of("7H 2C 4S JH KC 7D 3D 5C AH QS", "7H 7D"), "?jugada=1")
        visitor.page.evaluate("""() => {
          const table = document.querySelector(".places");
          window.seen = [];
          new MutationObserver(() => seen.push([
            table.querySelectorAll(".card").length,
            table.getAnimations({ subtree: true }).length > 0,
          ])).observe(table, { childList: true, subtree: true });
        }""")
        visitor.page.keyboard.press("ArrowRight")
        expect(visitor.page.locator(".far .score")).to_have_text("2")
        seen = visitor.page.evaluate("seen")
        assert [cards for cards, _ in seen] == [2, 0]
        assert seen[0][1] == (motion == "no-preference")


def test_a_name_is_only_ever_text(visit, embedded):
    near, far = (f"<img src=x> [7H] {{n}} {letter}" for letter in "ab")
    players = [{"username": name, "rival": None} for name in (near, far)]
    visitor = visit(embedded)
    watch(
        visitor, record_of("7H 2C 4S JH KC 7D 3D 5C AH QS", "7H 7D", players=players), "?jugada=2"
    )
    expect(visitor.page.locator(".seat bdi")).to_have_text([far, near])
    expect(visitor.page.locator(".prompt bdi")).to_have_text(f"{far}:")
    expect(visitor.page.locator("img[src=x]")).to_have_count(0)


def test_a_replay_says_how_the_match_ended(visit, embedded):
    players = [{"username": name, "rival": None} for name in ("Rosa", "Luis")]
    caida = record_of("7H 2C 4S JH KC 7D 3D 5C AH QS", "7H 7D", players=players)
    mesa = record_of("7H 2C 4S JH KC 5C 5D 5H 5S QS", "", players=players)
    visitor = visit(embedded, PHONE)
    for record, outcome in (
        (caida | {"start": [12, 38]}, "Ganó Luis, 40–12. Se decidió con caída."),
        (mesa, "Ganó Luis, 40–0. Se decidió con mesa (cuatro iguales)."),
        (caida | {"abandoned": 0}, "Rosa abandonó la partida. Cuenta como victoria de Luis."),
    ):
        watch(visitor, record)
        expect(visitor.page.locator(".outcome")).to_have_text(outcome)
        visitor.assert_usable()


def test_every_play_has_its_caption(visit, embedded):
    game = Game("captions")
    while (seat := game.state.turn) is not None:
        game.play(**game.view(seat)["legal"][0])
    record = game.record().to_json()
    assert len(record["plays"]) > 40
    visitor = visit(embedded)
    watch(visitor, record)
    visitor.serve_modules()
    names = "import('/source/js/table/cards.js').then((m) => cards.map(m.cardName))"
    cards = [play["card"] for play in record["plays"]]
    for number, name in enumerate(visitor.page.evaluate(f"(cards) => {names}", cards), 1):
        visitor.page.get_by_role("slider").fill(str(number))
        chips = visitor.page.locator(".prompt .chip")
        assert chips.count(), number
        expect(chips.first).to_have_accessible_name(name)


def test_calls_that_come_at_once_are_all_shown(visit, embedded):
    visitor = visit(embedded, PHONE)
    visitor.page.clock.install()
    watch(visitor, record_of("7H 2C 4S JH KC 7D 3D 5C AH QS", "7H 7D", start=[0, 36]), "?jugada=1")
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000 + 3600"))
    visitor.page.keyboard.press("ArrowRight")
    calls = visitor.page.locator(".call")
    expect(calls.locator("strong")).to_have_text(["¡Caída!+2", "38 que no juega"])
    assert not overlap(calls.first, calls.last)


def test_calls_go_when_the_player_plays_on(visit, embedded):
    visitor = visit(embedded)
    visitor.page.clock.install()
    watch(visitor, record_of("7H 2C 4S JH KC 7D 3D 5C AH QS", "7H 7D 2C"), "?jugada=1")
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000 + 3600"))
    visitor.press("Reproducir")
    expect(visitor.page.locator(".call")).to_have_count(1)
    visitor.page.clock.run_for(300)
    visitor.sees("Jugada 3 de 3")
    expect(visitor.page.locator(".call")).to_have_count(0)
