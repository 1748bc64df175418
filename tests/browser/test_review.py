"""The coach, after the match."""

import re
from typing import get_args

import pytest
from playwright.sync_api import expect

from cuarenta_contracts.facts import Fact, Prospect

from .visitor import PHONE


def test_the_coach_marks_and_explains_the_costliest_plays(visit, platform):
    player = visit(platform, PHONE)
    worst = []
    while not worst:
        record = player.ended_match(plays=14)
        with player.page.expect_response("**/review") as answer:
            player.press("Repasar la partida")
        verdicts = answer.value.json()["plays"]
        worst = sorted((v for v in verdicts if v["verdict"] == "slip"), key=lambda v: -v["loss"])[
            :3
        ]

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


def sentences(visitor, facts, language="es"):
    visitor.page.goto("/")
    visitor.page.evaluate(f"""localStorage["cuarenta.language"] = '"{language}"'""")
    visitor.page.reload()
    visitor.serve_modules()
    return visitor.page.evaluate(
        """async (facts) => {
          const { sentence } = await import("/source/js/review/facts.js");
          return facts.map(sentence);
        }""",
        facts,
    )


def test_every_kind_of_fact_has_its_sentence_in_both_languages(visit, embedded):
    values = {"about": "best", "award": "caida", "rank": "5", "count": 2, "points": 2, "cards": -1}
    values |= {"until": "deck", "exact": False, "chance": 0.6, "instead": 0.2}
    facts = []
    for model in get_args(Fact):
        (kind,) = get_args(model.model_fields["kind"].annotation)
        scores = {"scores": [38, 30], "instead": [36, 26]} if kind == "ends_deck" else {}
        facts.append(model(**values | scores, kind=kind).model_dump())
        if issubclass(model, Prospect):
            facts.append(facts[-1] | {"chance": 1, "instead": 0})
    spanish, english = (sentences(visit(embedded), facts, language) for language in ("es", "en"))
    assert len({*spanish, *english}) == 2 * len(facts)
    for sentence in spanish + english:
        assert sentence.endswith(".") and not re.search("undefined|NaN|null", sentence), sentence


def test_a_gain_is_told_with_its_price(visit, embedded):
    gain = {"kind": "gains", "until": "deal", "exact": False}
    amounts = [(1.3, 1), (-0.6, 1.9), (None, 0.4)]
    facts = [gain | {"points": points, "cards": cards} for points, cards in amounts]
    assert [told.partition("al rival ")[2] for told in sentences(visit(embedded), facts)] == [
        "1,3 puntos y 1 carta más, en promedio.",
        "1,9 cartas más, en promedio, a cambio de 0,6 puntos.",
        "0,4 cartas más, en promedio.",
    ]


def test_an_unlikely_risk_is_not_told_as_none_nor_a_likely_one_as_certain(visit, embedded):
    fact = {"kind": "risks_caida", "about": "played", "rank": "5", "count": 1}
    told = sentences(visit(embedded), [fact | {"chance": c} for c in (0.0001, 0.3, 0.9999, 1)])
    figures = [re.search(r"había (.*?)\s?%", sentence)[1] for sentence in told]
    assert figures == ["menos de 1", "30", "más de 99", "100"]
