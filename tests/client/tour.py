"""Calls every route through the Python client's methods. tour.js is the same tour.

Each part is given `new`, which makes a client with no token.
"""

import asyncio
import time

import pytest

from cuarenta_client import ApiError

PASSWORD = "cuarenta y ocho"


async def account(new, username):
    player = new()
    assert (await player.sign_up(username, PASSWORD))["recovery_code"]
    return player


async def eventually(ask, holds=lambda _: True):
    """Ask until the server agrees: seasons and rounds follow a moment after their matches."""
    deadline = time.monotonic() + 200
    while True:
        try:
            if holds(answer := await ask()):
                return answer
            assert time.monotonic() < deadline, answer
        except ApiError:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.1)


async def the_server(new):
    visitor = new()
    assert (await visitor.ready())["ready"]
    assert (await visitor.limits())["away_seconds"] == 0.1
    assert (await visitor.notice())["new_matches"]
    assert (await visitor.privacy())["token_seconds"] > 0
    assert await visitor.ratings(seats=4, cursor=None) == {"rows": [], "next": None}


async def an_accounts_life(new):
    player, visitor, name = new(), new(), "Ñata d'Oro py"
    await player.guest()
    await player.become_account(name, PASSWORD)
    code = (await player.replace_recovery_code(PASSWORD))["recovery_code"]
    await player.sign_out()
    assert player.token is None
    await player.recover(name, code, "otra clave larga")
    await player.change_password("otra clave larga", PASSWORD)
    await player.sign_in(name, PASSWORD)
    await player.declare_bot(PASSWORD)
    assert (await player.profile())["bot"]
    assert (await visitor.statistics(name))["username"] == name
    with pytest.raises(ApiError, match="not_found"):
        await visitor.statistics(f"{name}?")
    assert not any(each["played"] for each in (await visitor.own_ratings(name))["ratings"])
    assert (await player.export_account())["matches"] == []
    await player.delete_account(PASSWORD)
    assert player.token is None


async def a_match_of_the_season(new):
    ana, visitor = await account(new, "Ana py"), new()
    easiest = (await ana.rivals())[0]["id"]
    view = await ana.cut_if_asked(await ana.start(easiest, cut=True))
    id = view["id"]
    while not view["outcome"]:
        view = await (
            ana.play(view, view["legal"][0]) if view["legal"] else ana.view(id, wait=True)
        )
    assert (await ana.events(id, after=view["seq"] - 1))[0]["type"] == "match_finished"
    assert (await visitor.watch_match(id))["view"]["scores"] == view["scores"]
    assert await visitor.watched_players(id) == await ana.players(id)
    assert (await visitor.replay_record(await ana.record(id)))["scores"] == view["scores"]
    assert (await eventually(lambda: ana.review(id)))["plays"]

    points = (await eventually(lambda: ana.result(id)))["points"]
    assert (await ana.own_row())["row"]["points"] == points
    table = await visitor.standings((await visitor.seasons())["seasons"][0]["id"], bots=False)
    assert "Ana py" in [row["username"] for row in table["rows"]]
    sheet = await visitor.standings_as_csv(language="en")
    assert sheet.lower().startswith("rank,") and "Ana py" in sheet
    assert (await ana.daily_limit())["limit"] is None
    assert (await ana.history(status="ended"))["matches"][0]["id"] == id
    assert (await visitor.public_matches("Ana py"))["matches"] == []
    assert (await ana.record_against_rivals())["rivals"][0]["id"] == easiest


async def friends(new):
    luis, rosa, visitor = await account(new, "Luis py"), await account(new, "Rosa py"), new()
    await luis.invite(invitee="Rosa py")
    [challenge] = (await rosa.own_invites())["invites"]
    assert challenge["host"] == "Luis py"
    await rosa.decline_invite(challenge["code"])
    await rosa.switch_challenges(False)
    assert await rosa.challenge_setting() == {"enabled": False}

    table = await luis.host(["panchito", "friend", "friend"], cut=True)
    id, invite = table["id"], table["invite"]
    assert (await visitor.read_invite(invite))["seats"] == 4
    assert "<svg" in await visitor.invite_as_qr_code(invite)
    await luis.remove_rival(id, 1)
    assert (await luis.change_seat(id, 1))["seat"] == 1
    await luis.seat_rival(id, "panchito", seat=0)
    await luis.seat_rival(id, "panchito")
    assert (await rosa.join(invite, ruleset="quito"))["seat"] == 3
    await eventually(lambda: luis.hand_over_seat(id, 3))
    with pytest.raises(ApiError, match="match_begun"):
        await luis.abandon(id, only_if="waiting")
    await luis.abandon(id)

    duel = (await rosa.join((await luis.invite())["invite"]))["id"]
    assert (await rosa.abandon(duel))["outcome"]["result"] == "abandoned"
    await luis.rematch(duel)
    assert (await rosa.read_rematch(duel))["offer"] == "theirs"


async def tournaments(new):
    names, visitor = ["Uno py", "Dos py", "Tres py", "Cuatro py", "Cinco py"], new()
    organiser, *players = [await account(new, name) for name in ("Jefa py", *names)]
    made = await organiser.create_tournament("Copa py", "swiss", rounds=3, manual=True, listed=True)
    id = made["id"]
    for player in players:
        await player.enter(id)
    await eventually(visitor.lobby, lambda lobby: id in [t["id"] for t in lobby["tournaments"]])
    assert "<svg" in await visitor.tournament_as_qr_code(id)
    await organiser.remove_entry(id, 1)
    await players[3].withdraw(id)
    await organiser.start_tournament(id)
    begun = await eventually(lambda: visitor.tournament(id), lambda found: found["tables"])
    theirs = players[names.index(begun["tables"][0]["players"][0])].tournament_matches(id)
    match = (await anext(theirs))["id"]
    assert (await organiser.pause_tournament(id, match=match))["tables"][0]["paused"]
    assert not (await organiser.resume_tournament(id))["tables"][0]["paused"]
    await organiser.settle_table(id, match, None)
    await eventually(lambda: visitor.tournament(id), lambda found: found["waiting"])
    assert (await organiser.settle_table(id, match, 1, correct=True))["tables"][0]["winner"] == 1
    await organiser.readmit_entry(id, 1)
    await organiser.begin_round(id)
    assert (await organiser.cancel_tournament(id))["status"] == "cancelled"
    assert {view["tournament"] async for view in theirs} <= {id}
    assert "Dos py" in await visitor.tournament_results_as_csv(id)
    assert "Dos py" in await visitor.tournament_standings_as_csv(id, language="es")
    with pytest.raises(ApiError, match="not_found"):
        await visitor.tournament_results_as_csv("nowhere")

    pairs = (await organiser.create_tournament("Dúos", "knockout", ruleset="quito", seats=4))["id"]
    await players[0].enter(pairs, partner=names[1])
    await players[1].enter(pairs, partner=names[0])
    asked = await organiser.substitute_player(pairs, 1, out=names[0], in_=names[2])
    assert asked["substitutions"] == [{"entry": 1, "out": names[0], "in": names[2]}]
    assert len((await organiser.own_tournaments())["tournaments"]) == 2


async def the_puzzle(new):
    solver, puzzle = await account(new, "Pepa py"), await new().todays_puzzle()
    verdict = await solver.answer_puzzle(puzzle["id"], **puzzle["view"]["legal"][0])
    assert (await solver.streak())["longest"] == int(verdict["correct"])
    assert (await solver.play_puzzle(puzzle["id"], [verdict["best"]]))["steps"]


PARTS = (the_server, the_puzzle, an_accounts_life, a_match_of_the_season, friends, tournaments)
