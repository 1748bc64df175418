"""The coach's verdicts on a phone, a marked position tried again, and a last deal's line."""

from collections import Counter
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.playing import Player

from .measures import ON_ITS_SIDE, UPRIGHT, faults_of, in_each_setting
from .visitor import DESKTOP, PHONE, boxes, boxes_overlap

GAMES = {
    2: {"rival": "mama-rosa"},
    4: {"ruleset": "quito", "seats": 4, "rival": "mama-rosa"},
}
HEADLINES = {
    "sound": "Bien jugado",
    "slip": "Quedaste con",
    "unclear": "Jugada discutible",
    "forced": "Jugada obligada",
    "lost": "Partida casi perdida",
    "won": "Partida casi ganada",
}
# What the remark says at each of these plays, and where on the page its parts are.
READ_REMARKS = """(plays) => plays.map((play) => {
  const slider = document.querySelector(".timeline input");
  slider.value = play;
  slider.dispatchEvent(new Event("input"));
  const bottom = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
  return {
    text: document.querySelector(".remark").textContent,
    verdict: scrollY + bottom(".remark > strong"),
    lead: scrollY + bottom(".remark > :last-child b"),
    whole: scrollY + bottom(".remark > :last-child"),
    handOverhang: bottom(".hand.near") - bottom(".cloth"),
  };
})"""


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def has_line(entry):
    return "line" in entry.get("choices", [{}])[0]


@pytest.fixture(scope="module")
def matches(embedded):
    """By seats: a careless player, and a match of theirs that has all that these tests look at."""
    player, found = Player(embedded.url), {}
    for seats, game in GAMES.items():
        while seats not in found:
            match = player.ask("POST", "/v1/matches", game)["id"]
            player.play(match)
            entries = player.ask("GET", f"/v1/matches/{match}/review")["plays"]
            is_varied = {"slip", "sound", "lost"} <= {entry["verdict"] for entry in entries}
            if is_varied and (seats == 4 or any(map(has_line, entries))):
                found[seats] = player, match
    return found


def reviewing(visitor, player, match):
    visitor.sign_in(player)
    with visitor.page.expect_response("**/review") as answer:
        visitor.page.goto(f"/repeticion/{match}")
    expect(visitor.page.locator(".verdict-counts")).to_be_visible()
    return answer.value.json()["plays"]


def go_to(visitor, entry):
    visitor.page.get_by_role("slider").fill(str(entry["play"]))
    visitor.page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")


@pytest.mark.parametrize("seats", GAMES)
def test_each_verdict_is_the_servers_and_in_sight_on_a_phone(visit, embedded, matches, seats):
    visitor = visit(embedded, PHONE)
    entries = reviewing(visitor, *matches[seats])
    for width, height in (UPRIGHT, (390, 664), ON_ITS_SIDE, (844, 340)):
        visitor.page.set_viewport_size({"width": width, "height": height})
        remarks = visitor.page.evaluate(READ_REMARKS, [entry["play"] for entry in entries])
        for entry, remark in zip(entries, remarks, strict=True):
            assert remark["text"].startswith(HEADLINES[entry["verdict"]]), remark
            assert remark["verdict"] < remark["lead"] <= height, remark
            assert remark["handOverhang"] <= 0, remark
            assert not any(hole in remark["text"] for hole in ("undefined", "NaN", "null", "{"))
            if any(fact["kind"] == "gains" for fact in entry["facts"]):
                assert "le sacas al rival" in remark["text"], remark
            if entry["verdict"] == "lost":
                _, _, told = remark["text"].partition(". ")
                assert not told or told.startswith("Dejaste pasar"), remark
    counts = Counter(entry["verdict"] for entry in entries)
    tally = visitor.page.locator(".verdict-counts")
    expect(tally).to_contain_text(f": {counts['sound']} buena")
    expect(tally).to_contain_text(f" {counts['lost']} con la partida casi perdida")
    visitor.assert_usable()


@pytest.mark.parametrize("where", [slice(3), slice(-3, None)], ids=["first", "last"])
@pytest.mark.parametrize("chance", [0.01, 0.85, 0.99])
def test_marks_on_neighbouring_plays_cover_nothing(visit, embedded, matches, where, chance):
    visitor, (player, match) = visit(embedded), matches[2]
    # Chance decides where a real match's slips lie, so they are moved side by side.
    review = player.ask("GET", f"/v1/matches/{match}/review")
    slip = next(entry for entry in review["plays"] if entry["verdict"] == "slip")
    plays = [entry["play"] for entry in review["plays"][where]]
    review["plays"] = [
        slip | {"play": play, "chance": chance, "loss": loss}
        for play, loss in zip(plays, (0.2, 0.1, 0.3), strict=True)
    ]
    visitor.page.route("**/review", lambda route: route.fulfill(json=review))
    reviewing(visitor, player, match)
    marks = visitor.page.locator(".graph .badge")
    for setting in in_each_setting(visitor, (UPRIGHT, ON_ITS_SIDE, (1280, 800))):
        assert not faults_of(visitor), setting
        lefts = [box["left"] for box in boxes(marks)]
        placed = sorted(zip(lefts, marks.all_inner_texts(), strict=True))
        assert [number for _, number in placed] == ["2", "3", "1"], setting
        others = boxes(visitor.page.locator(".timeline :is(small, input, .badge)"))
        assert not any(boxes_overlap(*two) for two in combinations(others, 2)), setting


def pick(visitor, choice, legal):
    """By touch: one tap shows what a card takes, and its button plays it."""
    visitor.pause()
    visitor.page.locator(f".hand.near [data-card='{choice['card']}']").tap()
    visitor.pause()
    visitor.options.nth(
        [each for each in legal if each["card"] == choice["card"]].index(choice)
    ).tap()


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
@pytest.mark.parametrize("seats", GAMES)
def test_a_marked_position_is_tried_again_from_what_the_player_knew(
    visit, embedded, matches, seats, size
):
    visitor = visit(embedded, phone(*size))
    entries = reviewing(visitor, *matches[seats])
    slip = next(each for each in entries if "choices" in each and not has_line(each))
    go_to(visitor, slip)
    hand, table = visitor.cards(".hand.near"), visitor.cards(".places")
    remark, asked = visitor.page.locator(".remark"), []
    visitor.page.on("request", lambda request: "/plays" in request.url and asked.append(request))
    visitor.press("Probar otra vez")
    for choice in slip["choices"]:
        expect(remark).to_contain_text("¿Qué jugarías ahora?")
        assert (visitor.cards(".hand.near"), visitor.cards(".places")) == (hand, table)
        assert visitor.cards(".hand.far") == []
        pick(visitor, choice, slip["choices"])
        verdict = (HEADLINES | {"slip": "Esa te deja"})[choice["verdict"]]
        if not choice["loss"] and choice["verdict"] != "unclear":
            verdict = "Es la que elige el profe"
        expect(remark.locator("strong")).to_contain_text(verdict)
        left = set(table) - set(choice["take"]) if choice["take"] else {*table, choice["card"]}
        visitor.until(lambda left=left: set(visitor.cards(".places")) == left, "the play")
        expect(remark.locator("strong")).to_be_in_viewport(ratio=0.9)
        visitor.press("Probar otra")
    visitor.assert_usable()
    visitor.press("Volver al repaso")
    expect(visitor.page.get_by_role("slider")).to_have_value(str(slip["play"]))
    expect(remark).to_contain_text("Mejor era")
    assert visitor.cards(".hand.near") == hand and not asked


def test_a_last_deals_line_is_stepped_through_by_keyboard(visit, embedded, matches):
    visitor = visit(embedded, DESKTOP)
    slip = next(filter(has_line, reviewing(visitor, *matches[2])))
    page, keyboard = visitor.page, visitor.page.keyboard
    go_to(visitor, slip)
    held = set(visitor.cards(".hand"))
    line = next(c["line"] for c in slip["choices"] if slip["best"].items() <= c.items())
    page.get_by_role("button", name="Ver cómo sigue").focus()
    keyboard.press("Enter")
    for number, (play, *_) in enumerate(line, 1):
        assert set(visitor.cards(".hand")) == held
        keyboard.press("ArrowRight")
        expect(page.locator(".prompt p")).to_have_count(2)
        expect(page.locator(".prompt .status")).to_have_text(f"Jugada {number} de {len(line)}")
        held.remove(play["card"])
    scores = [page.locator(f".{side} .score").text_content() for side in ("near", "far")]
    expect(page.locator(".remark")).to_contain_text(f"quedas {'–'.join(scores)}.")
    visitor.assert_usable()

    visitor.press("Comparar con la que jugaste")
    expect(page.locator(".prompt .status")).to_contain_text("Jugada 0 de")
    visitor.press("Volver al repaso")
    # The arrows moved the line alone, and now move the replay again.
    expect(page.get_by_role("slider")).to_have_value(str(slip["play"]))
    expect(page.get_by_role("button", name="Probar otra vez")).to_be_focused()
    keyboard.press("Enter")
    visitor.play_by_keyboard()
    expect(page.get_by_role("button", name="Probar otra", exact=True)).to_be_focused()
    visitor.press("Ver cómo sigue")
    expect(page.locator(".remark")).to_contain_text("Así sigue si juegas")
    page.locator(".slips button").first.click()
    expect(page.locator(".remark")).to_contain_text("Mejor era")


@pytest.mark.parametrize("seats", GAMES)
def test_a_slip_its_retry_and_its_line_are_legible_with_any_text(visit, embedded, matches, seats):
    visitor = visit(embedded)
    slips = [each for each in reviewing(visitor, *matches[seats]) if "choices" in each]
    slip, faults = max(slips, key=lambda each: (has_line(each), len(each["choices"]))), []

    def measure(screen):
        for setting in in_each_setting(visitor, (UPRIGHT, ON_ITS_SIDE, (1280, 800))):
            faults.extend(f"{screen}, {setting}: {fault}" for fault in faults_of(visitor))

    go_to(visitor, slip)
    measure("the slip")
    visitor.press("Probar otra vez")
    visitor.play_by_keyboard()
    expect(visitor.page.locator(".study-actions button").nth(1)).to_be_visible()
    measure("its retry")
    if has_line(slip):
        visitor.press("Ver cómo sigue")
        visitor.page.keyboard.press("End")
        measure("its line")
    assert not faults, "\n".join(faults)
