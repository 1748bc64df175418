"""The check of the deal."""

import hashlib
import json

from playwright.sync_api import expect

from cuarenta_rules import Shuffle

from .visitor import LINK_ERRORS, PHONE

CHECKS = ("seed", "decks", "rules", "commitment", "cut", "cards", "plays", "result")


def verify(player, told=None):
    """The verdict, and the checks that say no and that can't tell, with `told` as the record."""
    if told:
        player.page.route("**/record", lambda route: route.fulfill(json=told), times=1)
    player.press("Verificar el reparto")
    verdict = player.page.locator(".verdict").text_content()
    marks = dict(zip(CHECKS, player.page.locator(".checks b").all_text_contents(), strict=True))
    player.assert_usable()
    download = player.page.get_by_role("dialog").get_by_role("link")
    assert download.count() == ("no cuadra" in verdict)
    if told and download.count():
        with player.page.expect_download() as file:
            download.click()
        assert json.loads(file.value.path().read_text())["seed"] == told["seed"]
    player.press("Cerrar")
    expect(player.page.get_by_role("dialog", include_hidden=True)).to_have_count(0)
    return verdict, *({name for name in CHECKS if marks[name] == m} for m in ("No.", "Sin datos."))


def test_the_deal_is_cut_unasked_and_checks_out_unless_the_server_cheats(visit, platform):
    player = visit(platform, PHONE)
    player.excuse("status of 422")
    while "abandoned" not in (record := player.ended_match(plays=6)):
        pass
    assert len(record["cut"]) == 32
    assert verify(player) == ("Reparto limpio: nadie pudo acomodar la baraja.", set(), set())

    def reshuffled(seed, cut):
        shuffle = Shuffle(seed, cut)
        decks = [shuffle.deck(number) for number in range(len(record["decks"]))]
        told = {"commitment": shuffle.commitment, "dealer": shuffle.dealer, "decks": decks}
        return record | told | {"seed": seed, "cut": cut}

    plays = record["plays"]
    last = player.context.request.post("/v1/replays", data=record).json()["steps"][-1]
    one_more = {"card": last["hands"][0][0], "take": []}
    for lie, caught_by in (
        (record | {"decks": [record["decks"][0][::-1]]}, {"decks"}),
        (reshuffled("0" * 64, record["cut"]), {"commitment", "cards"}),
        (reshuffled(record["seed"], f"{record['cut']}|7"), {"cut", "cards"}),
        (record | {"plays": plays[:-1]}, {"plays"}),
        (record | {"plays": [*plays[:-1], one_more]}, {"plays"}),
        (record | {"plays": [*plays, one_more]}, {"plays"}),
        (record | {"start": [0, 2]}, {"rules"}),
        (record | {"abandoned": 1}, {"result"}),
        ({key: record[key] for key in record.keys() - {"abandoned"}}, {"rules", "result"}),
        (record | {"players": [{"username": None, "rival": None}] * 2}, {"result"}),
    ):
        verdict, refuted, _ = verify(player, lie)
        assert "no cuadra" in verdict and caught_by <= refuted, lie

    player.page.evaluate("localStorage.removeItem('cuarenta.deals')")
    assert verify(player)[1:] == (set(), set(CHECKS[3:]))


def test_an_award_that_was_shown_must_follow_from_the_record(visit, embedded):
    player = visit(embedded)
    player.ended_match(plays=2)

    def with_a_gift(route):
        answer = route.fetch().json()
        gift = {"seat": 1, "kind": "limpia", "points": 2, "granted": True, "score": 2}
        answer["steps"][0]["events"].append({"type": "award"} | gift)
        route.fulfill(json=answer)

    player.page.route("**/v1/replays", with_a_gift)
    assert verify(player)[1:] == ({"result"}, set())


def test_a_cut_that_was_lost_and_made_elsewhere_is_no_bad_deal(visit, embedded):
    player = visit(embedded)
    player.excuse(LINK_ERRORS)
    player.page.route("**/cut", lambda route: route.abort())
    player.page.goto("/")
    with player.page.expect_request("**/cut") as lost:
        player.press("Jugar como invitado")
    token = {"Authorization": lost.value.headers["authorization"]}
    assert player.context.request.post(lost.value.url, headers=token, data={"text": "otro"}).ok
    player.has_turn()
    player.leave()
    verdict, refuted, unknown = verify(player)
    assert verdict.startswith("El registro cuadra")
    assert (refuted, unknown) == (set(), {"cut"})


def test_a_cut_that_the_server_took_and_then_replaced_is_a_bad_deal(visit, embedded):
    player = visit(embedded)
    player.page.route("**/cut", lambda route: route.continue_(post_data='{"text": "amañado"}'))
    player.ended_match(plays=1)
    player.page.wait_for_function("() => localStorage['cuarenta.deals'].includes('cutAccepted')")
    assert verify(player)[1:] == ({"cut"}, set())


def test_the_browsers_sha256_is_pythons(visit, embedded):
    texts = ["ñ♥" * 9, *("a" * size for size in range(130))]
    visitor = visit(embedded)
    visitor.page.goto("/")
    visitor.serve_modules()
    script = "async (all) => all.map((await import('/source/js/deal/sha256.js')).sha256)"
    digests = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert visitor.page.evaluate(script, texts) == digests
