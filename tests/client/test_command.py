"""`cuarenta-client`, run as a bot's author would."""

import asyncio
import re
import secrets
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE

import pytest

from cuarenta_client import Client
from tests.support.platform import clean_environment

COMMAND = Path(sys.executable).with_name("cuarenta-client")
RESULT = r"(won|lost) \d+ to \d+"
BOTS = """
def play(view, history):
    deals = [event for event in history if event["type"] == "cards_dealt"]
    assert history[0] is deals[0] and [deal["deal"] for deal in deals] == list(range(len(deals)))
    assert set(view["hand"]) <= set(deals[-1]["hand"])
    return max(view["legal"], key=lambda play: len(play["take"]))

def broken(view):
    return 1 / 0

def cheat(view):
    return next(card for card in ("AC", "2C", "3C", "4C", "5C", "6C") if card not in view["hand"])
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "my_bot.py").write_text(BOTS)

    async def run(*arguments, **env):
        process = await asyncio.create_subprocess_exec(
            COMMAND,
            *arguments,
            cwd=tmp_path,
            env=clean_environment(env),
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=PIPE,
        )
        out, err = await process.communicate()
        return process.returncode, out.decode(), err.decode()

    return run


async def test_a_bot_climbs_the_ladder(run, embedded):
    status, out, err = await run("my_bot:play", "--url", embedded.url)
    assert (status, err) == (0, "")
    levels = [re.fullmatch(rf" ?(\d+) .+: {RESULT}", line)[1] for line in out.splitlines()]
    assert levels == [str(level) for level in range(1, 15)]


async def test_a_bot_cuts_and_plays_at_a_browsers_invite(run, guest, embedded):
    waiting = await guest.invite(cut=True)
    link = f" {embedded.url}/invitacion/{waiting['invite'].upper()}?utm=chat. "
    bot = asyncio.create_task(run("my_bot.py:play", "--invite", link))
    async with guest.table(waiting["id"]) as table:
        async for _, view in table:
            await guest.cut_if_asked(view)
            if view["legal"]:
                await table.play(view["legal"][0])
    outcome = "won" if table.view["winner"] == 1 else "lost"
    assert await bot == (0, "{} {} to {}\n".format(outcome, *table.view["scores"][::-1]), "")


async def test_a_bot_plays_in_pairs_only_when_it_names_the_ruleset(run, guest, embedded):
    waiting = await guest.start_with(["panchito", "friend", "friend"])
    arguments = ("my_bot:play", "--url", embedded.url, "--invite", waiting["invite"])
    status, _, err = await run(*arguments)
    assert (status, "This table plays quito" in err) == (1, True)

    await guest.seat_rival(waiting["id"], "panchito", seat=3)
    bot = asyncio.create_task(run(*arguments, "--ruleset", "quito"))
    async with guest.table(waiting["id"]) as table:
        async for view in table.turns():
            await table.play(view["legal"][0])
    outcome = "won" if table.view["winner"] == 0 else "lost"
    assert await bot == (0, "{} {} to {}\n".format(outcome, *table.view["scores"]), "")
    assert (await guest.rematch(waiting["id"]))["tally"] == table.view["tally"]

    status, out, _ = await run(*arguments[:3], "--ruleset=quito", "--partner=3", "--rival=1")
    assert status == 0 and re.fullmatch(rf" 1 .+: {RESULT}\n", out)


async def test_an_account_is_marked_only_when_that_is_asked(run, embedded):
    name, password = f"robot {secrets.token_hex(3)}", "cuarenta y ocho"
    arguments = ("my_bot:play", "--url", embedded.url, "--rival", " Panchito", "--account", name)
    async with Client(embedded.url) as owner:
        for flags in ((), ("--declare-bot",)):
            status, _, err = await run(*arguments, *flags, BOT_PASSWORD=password)
            await owner.sign_in(name, password)
            assert (status, "as a person's" in err) == (0, not flags)
            assert (await owner.request("GET", "/v1/me"))["bot"] is bool(flags)
    status, _, err = await run(*arguments, BOT_PASSWORD="no es esta")
    assert (status, "the password is wrong" in err) == (1, True)


@pytest.mark.parametrize(
    ("bot", "told"), [("broken", "ZeroDivisionError"), ("cheat", "illegal play")]
)
async def test_a_bot_that_fails_leaves_nobody_waiting(run, guest, embedded, bot, told):
    waiting = await guest.invite()
    failing = asyncio.create_task(
        run(f"my_bot:{bot}", "--url", embedded.url, "--invite", waiting["invite"])
    )
    async with guest.table(waiting["id"]) as table:
        async for view in table.turns():
            await table.play(view["legal"][0])
    status, _, err = await failing
    if table.view["status"] == "finished":
        pytest.skip("the deal itself won the match")
    assert (status, told in err, table.view["abandoned"]) == (1, True, 1)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["my_bot"], "give module:function"),
        (["my_bot:absent"], "can't load my_bot:absent: AttributeError"),
        (["my_bot:play", "--rival", "15"], "there is no rival '15'"),
        (["my_bot:play", "--invite", "abc"], "no such invite"),
        (["my_bot:play", "--url", "localhost"], "expected an address"),
        (["my_bot:play", "--partner", "1"], "temporada is played with 2 seats"),
        (["my_bot:play", "--declare-bot"], "needs --account"),
    ],
)
async def test_a_mistake_is_named(run, embedded, arguments, told):
    status, out, err = await run("--url", embedded.url, *arguments)
    assert (status > 0, out, "Traceback" in err) == (True, "", False)
    assert told in err
