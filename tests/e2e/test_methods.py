"""HEAD works wherever GET does, and a 405 names every method of its path."""

import re


async def test_every_path_takes_head_as_it_takes_get_and_lists_its_methods(embedded, visit):
    player = await visit(embedded).account()
    view = await player.start()
    await player.abandon(view)
    paths = (await player.get("/openapi.json"))["paths"]
    assert {"get", "post"} <= paths["/v1/matches/{id}/rematch"].keys()
    for template, described in paths.items():
        path = re.sub(r"\{.*?\}", "1", template.replace("{id}", view["id"]))
        methods = {method.upper() for method in described}
        head = await player.call("HEAD", path)
        if "GET" in methods:
            got = await player.call("GET", path)
            assert (head.status, head.body) == (got.status, b""), path
            assert head.headers["Content-Type"] == got.headers["Content-Type"], path
            methods.add("HEAD")
        else:
            assert head.status == 405, path
        refused = await player.call("TRACE", path)
        assert refused.refusal == (405, "method_not_allowed"), path
        assert set(refused.headers["Allow"].split(", ")) == methods, path


async def test_a_file_takes_only_get_and_head(embedded, visit):
    for path in ("/static/js/connection.js", "/service-worker.js"):
        refused = await visit(embedded).call("POST", path)
        assert (refused.status, refused.headers["Allow"]) == (405, "GET, HEAD")
