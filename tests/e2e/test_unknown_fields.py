"""A mistyped field is refused by name, and the request does nothing."""

import re

import pytest

from tests.support.api import seated


def named(answer):
    assert answer.refusal == (422, "invalid_request"), answer
    return answer.body["field"]


@pytest.fixture(scope="module")
def platform(embedded):
    return embedded


async def test_every_route_that_changes_something_names_an_unknown_field(anybody):
    player, view = await seated(anybody)
    paths = (await anybody.get("/openapi.json"))["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if method != "get"]
    assert len(routes) > 20
    for method, template in routes:
        path = re.sub(r"{\w+}", "1", template.replace("{id}", view["id"]))
        assert named(await player.call(method, f"{path}?rulset=quito", {})) == "rulset", template
        if template != "/v1/replays":  # A record is a file, and may carry notes of its own.
            assert named(await player.call(method, path, {"rulset": "quito"})) == "rulset", template
    assert await player.get(f"/v1/matches/{view['id']}?utm_source=chat") == view


async def test_a_mistyped_option_starts_nothing(anybody):
    player, view = await seated(anybody)
    match = {"rival": "wilson", "rulset": "quito"}
    assert named(await player.call("POST", "/v1/matches", match)) == "rulset"
    tournament = {"name": "Copa", "format": "swiss", "bestof": 3}
    assert named(await player.call("POST", "/v1/tournaments", tournament)) == "bestof"
    live = await player.get("/v1/me/matches?status=live")
    assert [each["id"] for each in live["matches"]] == [view["id"]]
    assert (await player.get("/v1/me/tournaments"))["tournaments"] == []


@pytest.mark.parametrize("path", ["/v1/guests", "/v1/sessions"])
async def test_an_odd_name_is_shown_short_and_plain(anybody, path):
    for name, shown in {"contraseña": "contraseña", "a:\n": "a??", "x" * 999: "x" * 64}.items():
        assert named(await anybody.call("POST", path, {name: 1})) == shown
    for name in ("", "\ud800"):
        assert named(await anybody.call("POST", path, {name: 1}))


async def test_a_frame_with_an_unknown_field_is_refused_by_name(anybody):
    player, view = await seated(anybody)
    async with player.socket(view) as socket:
        await socket.read()
        await socket.raw.send_json({"play": view["legal"][0] | {"seq": view["seq"], "taek": []}})
        assert (await socket.read())["error"]["message"].startswith("play.taek: ")
    async with player.socket(view, presense=True) as socket:
        assert await socket.ending() == (["invalid_request"], 1008)
