"""The JavaScript package's sockets, and the terminal front end that is built on it."""

import asyncio
import json
import re
from subprocess import PIPE

from aiohttp import web

from .node import run
from .test_refusing_servers import serving

ENDING = r"(Ganaste|Perdiste): tú \d+, rival \d+\n\Z"


async def terminal(project, address, typed):
    process = await asyncio.create_subprocess_exec(
        "node", "terminal.mjs", address, cwd=project, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    out, err = await process.communicate(typed.encode())
    assert (process.returncode, err) == (0, b"")
    return out.decode()


async def test_the_terminal_plays_a_match_across_a_lost_connection(project, wire):
    wire.break_at(b"/stream", arrives=False)
    shown = await terminal(project, wire.url, "nada\n99\n" + " 1\r\n" * 500)
    assert "Volvió la conexión." in shown and re.search(ENDING, shown)


async def test_the_terminal_cuts_at_an_invite_and_leaves_at_the_end_of_its_input(
    project, guest, embedded
):
    waiting = await guest.invite(cut=True)
    friend = asyncio.create_task(
        terminal(project, f"{embedded.url}/invitacion/{waiting['invite']}", "")
    )
    async with guest.table(waiting["id"]) as table:
        async for _, view in table:
            await guest.cut_if_asked(view)
            if view["legal"]:
                await table.play(view["legal"][0])
    assert table.view["dealer"] is not None
    assert ("Partida abandonada" in await friend) == (table.view["status"] == "abandoned")


async def test_the_terminal_is_a_partner_at_a_table_that_the_package_fills(project, embedded):
    (project / "pairs.js").write_text(
        """
        import { spawn } from "node:child_process";
        import { Connection } from "cuarenta-client";

        const server = new Connection(process.argv[2]);
        await server.guest();
        const waiting = await server.host(["friend", "friend", "panchito"], { ruleset: "quito" });
        await server.seatRival(waiting, "panchito", 1);
        const link = `${server.origin}/invitacion/${waiting.invite}`;
        const partner = spawn("node", ["terminal.mjs", link], { stdio: ["pipe", 1, 2] });
        partner.stdin.end("1\\n".repeat(500));
        server.follow(waiting.id, {
          onUpdate(_, view) {
            if (view.legal.length) server.play(view, view.legal[0]);
            if (view.status === "finished") console.error(JSON.stringify(view));
          },
        });
        """
    )
    process = await asyncio.create_subprocess_exec(
        "node", "pairs.js", embedded.url, cwd=project, stdout=PIPE, stderr=PIPE
    )
    shown, last = await process.communicate()
    view = json.loads(last)
    outcome = "Ganaste" if view["winner"] == 0 else "Perdiste"
    assert len(view["held"]) == 4
    assert shown.decode().endswith("{}: tú {}, rival {}\n".format(outcome, *view["scores"]))


def test_no_name_leads_to_another_route(project, embedded):
    program = """
        import { Connection } from "cuarenta-client";

        const server = new Connection(process.argv[1]);
        await server.signUp({ username: "Ana de Loja", password: "cuarenta y ocho" });
        const calls = [server.statistics("Ana de Loja/ratings"), server.ownRatings("..")];
        for (const { reason } of await Promise.allSettled(calls)) console.log(reason?.code);
    """
    printed = run("node", "--input-type=module", "--eval", program, embedded.url, cwd=project)
    assert printed.split() == ["not_found"] * 2


def test_the_package_meets_a_stranger_watches_and_runs_a_tournament(project, start_platform):
    (project / "club.js").write_text(
        """
        import { Connection } from "cuarenta-client";

        const visitor = new Connection(process.argv[2]);
        async function account(username) {
          const body = { username, password: "cuarenta y ocho" };
          const { token } = await visitor.request("POST", "/v1/accounts", body);
          return new Connection(visitor.origin, token);
        }
        async function until(read, holds) {
          for (;;) {
            const answer = await read();
            if (holds(answer)) return answer;
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
        }
        const [ana, luis, rosa] = await Promise.all(["Ana", "Luis", "Rosita"].map(account));

        // Rosita never comes to her table, so Ana's search goes on, and meets Luis.
        const [missed] = await Promise.all([ana.anyone(), rosa.anyone()]);
        const dealt = [ana.untilDealt(missed), luis.anyone().then((view) => luis.untilDealt(view))];
        const [table] = await Promise.all(dealt);
        const watched = await new Promise((resolve) =>
          visitor.watch(table.id, {
            onUpdate(_, view) {
              if (view.status === "playing") ana.abandon(view);
              else if (view.status !== "waiting") resolve(view);
            },
          }),
        );
        const ratings = await until(() => visitor.ratings({ limit: 1 }), (page) => page.next);

        const terms = { name: "Copa", format: "knockout", cut: true };
        const { id } = await ana.createTournament(terms);
        for (const player of [ana, luis, rosa]) await player.enter(id);
        const { standings } = await rosa.withdraw(id);
        await ana.removeEntry(id, standings[0].entry);
        await rosa.enter(id);
        await ana.startTournament(id);
        const read = () => visitor.tournament(id);
        const [final] = (await until(read, ({ tables }) => tables.length)).tables;
        await ana.settleTable(id, final.match, final.players.indexOf("Rosita"));
        const finished = await until(read, ({ status }) => status === "finished");
        const cancelled = await ana.cancelTournament((await ana.createTournament(terms)).id);
        console.log(JSON.stringify({ watched, ratings, finished, cancelled }));
        """
    )
    url = start_platform("embedded", env={"CUARENTA_ARRIVAL_SECONDS": 8}).url
    told = json.loads(run("node", "club.js", url, cwd=project, timeout=120))
    watched = told["watched"]
    assert (watched["strangers"], watched["seat"], watched["hand"]) == (True, None, [])
    assert [row["played"] for row in told["ratings"]["rows"]] == [1]
    assert [row["players"] for row in told["finished"]["standings"]] == [["Rosita"], ["Luis"]]
    assert told["cancelled"]["status"] == "cancelled"


async def test_a_newer_servers_frames_and_events_are_passed_over(project):
    view = {"id": "any", "seq": 1, "status": "finished", "seat": 1, "winner": 1, "scores": [2, 40]}

    async def newer(request):
        if request.method == "POST":
            return web.json_response(view)
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.receive()
        await socket.send_json({"chat": "hola"})
        await socket.send_json({"events": [{"seq": 1, "type": "toast"}], "view": view})
        await socket.receive()
        return socket

    async with serving(newer) as server:
        shown = await terminal(project, str(server.make_url("/invitacion/abc")), "")
    assert shown == "\nGanaste: tú 40, rival 2\n"


async def test_a_late_rival_is_told_once_and_apart_from_an_unavailable_server(project):
    view = {"id": "any", "seq": 1, "status": "playing", "seat": 1, "legal": [], "scores": [2, 40]}
    notice, ended = (
        {"error": {"code": "unavailable"}},
        {"seq": 2, "status": "finished", "winner": 1},
    )
    waiting = {"events": [], "view": view}
    sockets = [[waiting], [notice], [waiting, notice, notice, {"events": [], "view": view | ended}]]

    async def late(request):
        if request.method == "POST":
            return web.json_response(view)
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.receive()
        for frame in sockets.pop(0):
            await socket.send_json(frame)
        await socket.close(code=1013)
        return socket

    async with serving(late) as server:
        shown = await terminal(project, str(server.make_url("/invitacion/abc")), "")
    assert shown.splitlines() == [
        "Reconectando…",
        "Volvió la conexión.",
        "El rival no está disponible por ahora. Tu partida está a salvo.",
        "",
        "Ganaste: tú 40, rival 2",
    ]
