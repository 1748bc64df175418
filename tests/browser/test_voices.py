"""What the rivals say, when, and where."""

import random
import re

import pytest
from playwright.sync_api import expect

from cuarenta_contracts.ladder import LADDER
from cuarenta_rules import RULESETS, Game
from tests.support.playing import Player

from .measures import DESKTOP, NOTHING_PASSES, ON_ITS_SIDE, UPRIGHT, enter, in_each_setting, reading
from .typefaces import in_each_typeface
from .visitor import PHONE, boxes, boxes_overlap

NOTE_SAYINGS = """
    window.said = [];
    new MutationObserver((changes) => {
        for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes]))
            if (node.matches?.(".saying p")) said.push(node.lastChild.textContent);
    }).observe(document, { childList: true, subtree: true });
"""
SAYINGS_IN = """async ([matches, rivals]) => {
    const { sayingsIn } = await import("/source/js/voices/cues.js");
    return matches.map((events) =>
        [...sayingsIn(events, rivals.map((rival) => ({ rival })), 0)].map(
            ([event, { speaker, line }]) => [events.indexOf(event), speaker.rival, line[0]],
        ),
    );
}"""
# The seats' rivals, with the reader at seat 0.
TABLES = {2: [None, "panchito"], 4: [None, "nina", "segundo", "zoila"]}


@pytest.fixture
def visitor(visit, embedded):
    visitor = visit(embedded, PHONE)
    visitor.serve_modules()
    visitor.page.add_init_script(NOTE_SAYINGS)
    visitor.page.add_init_script(NOTHING_PASSES)
    visitor.page.goto("/")
    return visitor


def lines_of(visitor):
    return visitor.page.evaluate("import('/source/js/voices/lines.js').then(({ LINES }) => LINES)")


def every_line(visitor):
    by_cue = (some for rival in lines_of(visitor).values() for some in rival.values())
    return [text for some in by_cue for line in some for text in line]


def said(visitor):
    return visitor.page.evaluate("said")


def test_each_rival_has_its_own_lines_for_each_cue(visitor):
    lines, texts = lines_of(visitor), every_line(visitor)
    assert list(lines) == list(LADDER)
    assert all(len(cues) == 8 and all(cues.values()) for cues in lines.values())
    assert len(set(texts)) == len(texts)
    greetings = [
        text for each in visitor.api("/v1/rivals")["rivals"] for text in each["line"].values()
    ]
    gendered = re.compile(
        r"\b(mij|amig|estimad|guap|shunsh|ñañ)[oa]\b|\b(señora?|sir|madam)\b", re.I
    )
    assert not [text for text in texts + greetings if gendered.search(text)]


def played(seed, ruleset, seats):
    game, dice = Game(str(seed), ruleset=RULESETS[ruleset], seats=seats), random.Random(seed)
    while game.legal:
        game.play(**dice.choice(game.legal))
    return game.history(0)


def is_true(cue, event, speaker, seats):
    if event["type"] == "match_finished":
        ending = ("lost", "won"), ("zapatero_suffered", "zapatero_given")
        return cue == ending[event["zapatero"]][event["winner"]]
    if event["granted"] and event["score"] == 38:
        return cue == ("your_38", "own_38")[event["seat"] % 2]
    is_caida = event["granted"] and event["kind"].startswith("caida")
    victim = (event["seat"] - 1) % seats
    parts = {"caida_made": (speaker, 0), "caida_suffered": (0, speaker)}
    return is_caida and (event["seat"], victim) == parts.get(cue)


@pytest.mark.parametrize(("ruleset", "seats"), [("temporada", 2), ("quito", 2), ("quito", 4)])
def test_lines_are_few_and_true_and_need_no_card(visitor, ruleset, seats):
    rivals, matches = TABLES[seats], [played(seed, ruleset, seats) for seed in range(60)]
    cue_of = {
        es: (rival, cue)
        for rival, cues in lines_of(visitor).items()
        for cue, some in cues.items()
        for es, _ in some
    }
    sayings = visitor.page.evaluate(SAYINGS_IN, [matches, rivals])
    for events, some in zip(matches, sayings, strict=True):
        assert len({line for *_, line in some}) == len(some)
        assert events[some[-1][0]]["type"] == "match_finished"
        for at, rival, line in some:
            assert cue_of[line][0] == rival and rivals.index(rival) % 2 == 1
            assert is_true(cue_of[line][1], events[at], rivals.index(rival), seats), line
    assert len({cue_of[line][1] for some in sayings for *_, line in some}) >= 6
    plays = sum(event["type"] == "card_played" for events in matches for event in events)
    print(f"{sum(map(len, sayings)) / 60:.1f} lines in {plays / 60:.0f} plays a match")
    assert sum(map(len, sayings)) < plays / 20

    secret = ("hand", "card", "take", "cleared")
    blind = [[{k: v for k, v in e.items() if k not in secret} for e in each] for each in matches]
    assert visitor.page.evaluate(SAYINGS_IN, [blind, rivals]) == sayings


@pytest.mark.parametrize("seats", [2, 4])
def test_a_rival_at_38_does_not_talk_as_if_it_were_behind(visitor, seats):
    ours, theirs = (
        {"type": "award", "kind": "caida", "granted": True, "seat": seat, "score": 38}
        for seat in (0, 1)
    )
    sayings = visitor.page.evaluate(SAYINGS_IN, [[[ours, theirs], [theirs, ours]], TABLES[seats]])
    assert [[at for at, *_ in some] for some in sayings] == [[0, 1], [0]]


def test_across_reloads_each_line_is_said_once(visitor):
    visitor.sit()
    expect(visitor.page.get_by_role("status").filter(has_text="Mi abuelita")).to_contain_text(
        "Panchito Yánez: "
    )
    heard = []
    for plays in (0, 15, 1000):
        visitor.play_out(plays=plays)
        if visitor.ending.count():
            break
        heard += said(visitor)
        visitor.page.reload()
        visitor.has_turn()
        assert said(visitor) == []
    events = visitor.api(f"/v1/matches/{visitor.match_id}/events?after=0")["events"]
    [due] = visitor.page.evaluate(SAYINGS_IN, [[events], TABLES[2]])
    expect(visitor.page.locator(".saying")).to_contain_text(due[-1][2])
    assert (heard + said(visitor))[1:] == [line for *_, line in due]
    visitor.page.reload()
    expect(visitor.ending).to_be_visible()
    assert said(visitor) == []


def test_the_first_load_has_no_lines_and_a_match_needs_none(visit, embedded):
    visitor, scripts = visit(embedded, PHONE), []
    visitor.excuse("net::ERR_FAILED")
    visitor.page.route("**/screens-*.js", lambda route: route.abort())
    visitor.page.on("response", lambda each: each.url.endswith(".js") and scripts.append(each.url))
    visitor.sit()
    visitor.play_out()
    expect(visitor.ending).to_be_visible()
    assert scripts
    assert not any("Yupaychani" in visitor.context.request.get(url).text() for url in scripts)


def test_they_can_be_turned_off_for_good(visitor):
    visitor.sit()
    expect(visitor.page.locator(".saying p")).to_be_visible()
    visitor.press("Ajustes")
    visitor.page.get_by_label("En silencio").click()
    expect(visitor.page.locator(".saying")).to_be_empty()
    visitor.page.reload()
    visitor.play_out()
    visitor.press("Revancha")
    expect(visitor.ending).to_have_count(0)
    visitor.has_turn()
    assert said(visitor) == []


TRY_EACH = """(lines) => {
    const words = document.querySelector(".saying p").lastChild;
    const top = () => document.querySelector(".board").getBoundingClientRect().top + scrollY;
    const bubble = words.parentNode;
    const place = bubble.parentNode;
    bubble.remove();
    const whenQuiet = top();
    place.append(bubble);
    return lines.filter((line) => {
        words.textContent = line;
        return top() !== whenQuiet || bubble.scrollWidth > bubble.clientWidth;
    });
}"""


@pytest.mark.parametrize("seats", TABLES)
def test_no_line_covers_or_shifts_anything(visitor, embedded, seats):
    player = Player(embedded.url)
    match = player.ask("POST", "/v1/matches", {"ruleset": "quito", "others": TABLES[seats][1:]})
    greetings = [
        text for each in visitor.api("/v1/rivals")["rivals"] for text in each["line"].values()
    ]
    lines = every_line(visitor) + greetings
    enter(reading(visitor, "en"), player, f"/mesa/{match['id']}")
    bubble = visitor.page.locator(".saying p")
    while not bubble.count() and visitor.has_turn():
        visitor.play_by_keyboard()
    expect(bubble).to_be_attached()
    visitor.has_turn()
    visitor.assert_usable()
    longest = sorted(lines, key=len)[-12:]
    for _ in in_each_typeface(visitor.page):
        for setting in in_each_setting(visitor, (UPRIGHT, ON_ITS_SIDE, DESKTOP)):
            assert visitor.page.evaluate(TRY_EACH, longest)[:1] == [], setting
            others = visitor.page.locator(".board, .bar :is(h1, .note, .icon-button)")
            shown = boxes(others.filter(visible=True))
            assert not any(boxes_overlap(*boxes(bubble), other) for other in shown), setting
