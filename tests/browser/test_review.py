"""The coach, after the match."""

import re

import pytest
from playwright.sync_api import expect

from .visitor import PHONE


def test_the_coach_marks_and_explains_the_costliest_plays(visit, platform):
    player = visit(platform, PHONE)
    worst = []
    while not worst:
        record = player.ended_match(plays=14)
        with player.page.expect_response("**/review") as answer:
            player.press("Repasar la partida")
        verdicts = answer.value.json()["plays"]
        worst = sorted((v for v in verdicts if v["loss"] >= 0.005), key=lambda v: -v["loss"])[:3]

    expect(player.page.locator(".graph .badge")).to_have_count(len(worst))
    line = player.page.locator(".graph .line").get_attribute("d").split("L")[1].split()[:-1]
    heights = [1 - float(point.split(",")[1]) / 100 for point in line]
    assert heights == pytest.approx([verdict["chance"] for verdict in verdicts])
    for slip, verdict in zip(player.page.locator(".slips button").all(), worst, strict=True):
        player.pause()
        slip.click()
        expect(player.page.get_by_role("slider")).to_have_value(str(verdict["play"]))
        noted = player.page.locator(".noted").evaluate_all("all => all.map(c => c.dataset.card)")
        assert set(noted) == {record["plays"][verdict["play"]]["card"], verdict["best"]["card"]}
        expect(player.page.locator(".remark")).to_contain_text("Mejor era")
    player.assert_usable()

    facts = [fact for verdict in verdicts for fact in verdict["facts"]]
    player.serve_modules()
    told = player.page.evaluate(
        """async (facts) => {
          const { explanation } = await import("/source/js/review/coach.js");
          const play = { card: "5H", take: [] };
          return facts.map((fact) => explanation(
            { loss: 0, facts: [{ ...fact, about: "played" }] }, play)[0].lastChild.textContent);
        }""",
        facts,
    )
    assert told
    for fact, sentence in zip(facts, told, strict=True):
        assert sentence.endswith("."), fact
        assert not any(hole in sentence for hole in ("undefined", "NaN", "null")), fact


def test_an_unlikely_risk_is_not_told_as_none_nor_a_likely_one_as_certain(visit, embedded):
    visitor = visit(embedded)
    visitor.page.goto("/")
    visitor.serve_modules()
    told = visitor.page.evaluate(
        """async (chances) => {
          const { explanation } = await import("/source/js/review/coach.js");
          const fact = { kind: "risks_caida", about: "played", rank: "5", count: 1 };
          return chances.map((chance) => explanation(
            { loss: 0, facts: [{ ...fact, chance }] }, { card: "5H", take: [] })[0].textContent);
        }""",
        [0.0001, 0.3, 0.9999, 1],
    )
    figures = [re.search(r"había (.*?)\s?%", sentence)[1] for sentence in told]
    assert figures == ["menos de 1", "30", "más de 99", "100"]
