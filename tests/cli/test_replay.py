import json
import random
import subprocess
import tracemalloc
from pathlib import Path

import pytest

import cuarenta_rules
from cuarenta.cli import main
from cuarenta.replay.documents import LONGEST
from cuarenta.replay.links import read_link
from cuarenta.replay.sources import records_in
from cuarenta_rules import Game, RecordError
from tests.support import CUARENTA, run_cuarenta
from tests.support.playing import Player

CASES_FILE = Path(__file__).parents[2] / "libs/cuarenta-rules/tests/rules-cases.jsonl"
SAMPLE = Path(__file__).parents[1] / "compatibility/samples/2.json"
CASES = [json.loads(line) for line in CASES_FILE.read_text(encoding="utf-8").splitlines()]
LEGAL_CASES = [case for case in CASES if "error" not in case["expect"]]


@pytest.fixture(scope="module")
def record():
    game, dice = Game("ab" * 32), random.Random(1)
    while game.legal:
        game.play(**dice.choice(game.legal))
    return game.record().to_json()


@pytest.fixture
def replay(tmp_path, capsys):
    """Replays files made of the given contents, and returns the status, output and errors."""

    def run(*contents, flags=(), suffix=".json"):
        files = [tmp_path / f"{number}{suffix}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content if type(content) is bytes else json.dumps(content).encode())
        return main(["replay", *map(str, files), *flags]), *capsys.readouterr()

    return run


def test_json_gives_each_case_its_report_in_the_files_order(replay):
    status, output, _ = replay(*(case["record"] for case in CASES), flags=["--json"])
    for case, line in zip(CASES, output.splitlines(), strict=True):
        found, expected = json.loads(line), case["expect"]
        if "error" in expected:
            found, expected = found["error"], expected["error"]
        assert {key: found[key] for key in expected} == expected, case["name"]
    assert status == 1


def test_the_story_has_every_play_and_every_award(replay):
    for case in LEGAL_CASES:
        _, report, _ = replay(case["record"], flags=["--json"])
        status, story, _ = replay(case["record"])
        awards = [line for line in story.splitlines() if line.lstrip().startswith("*")]
        assert status == 0
        assert story.count(" plays ") == len(case["record"]["plays"])
        for award, line in zip(json.loads(report)["awards"], awards, strict=True):
            worth = f"+{award['points']}" if award["granted"] else f"{award['points']} refused"
            assert f"for Seat {award['seat']}: {worth}" in line, case["name"]


def test_the_story_names_the_players_and_keeps_their_names_as_text(replay, record):
    players = [{"username": "Ñaña\x1b[2J\n", "rival": None}, {"username": None, "rival": "zoila"}]
    _, story, _ = replay(record | {"players": players})
    assert r"Ñaña\x1b[2J\n against zoila, from 0-0." in story
    assert "The shuffle checks out" in story
    assert " wins, " in story


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_windows_saves_them_read_like_clean_ones(replay, record, encoding):
    _, clean, _ = replay(record, flags=["--json"])
    saved = json.dumps(record, indent=1).lower().replace("\n", "\r\n").encode(encoding)
    assert replay(saved, flags=["--json"]) == (0, clean, "")
    lines = (f"{json.dumps(record)}\r\n\r\n" * 2).encode(encoding)
    assert replay(lines, flags=["--json"], suffix=".JSONL") == (0, clean * 2, "")


def test_a_broken_file_is_named_with_its_place_and_the_rest_are_still_told(replay, record):
    status, story, errors = replay(b'{"format": 1,\n oops}', record)
    assert status == 1
    assert "0.json: line 2, column 2: not valid JSON" in errors
    assert " wins, " in story


@pytest.mark.parametrize("shape", ["{0}\r{0}\r", "[{0},\n{0}]", "{0}\n{0}"])
def test_several_records_in_one_file_get_a_report_each(replay, record, shape):
    _, clean, _ = replay(record, flags=["--json"])
    content = shape.format(json.dumps(record)).encode()
    assert replay(content, flags=["--json"]) == (0, clean * 2, "")


def test_a_broken_line_spoils_no_other(replay, record):
    line = json.dumps(record)
    status, story, errors = replay(f"{line[:-9]}\n{line}\n{line}\n".encode(), suffix=".jsonl")
    assert (status, story.count(" wins, ")) == (1, 2)
    assert "0.jsonl:1: line 1, column" in errors


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: f"```json\n{text}\n```", "line 1, column 1: not valid JSON (remove the ```"),
        (lambda text: f"\r// mine\r{text}", "line 2, column 1: not valid JSON (remove the comment"),
        (lambda text: text[:-1] + ",}", "remove the comma before the closing bracket"),
        (lambda text: text.replace('"', "“"), "straight double quotes"),
        (lambda text: text[:-1], "it ends too soon"),
        (lambda text: text.replace("1", '"1"', 1), "expected the number 1, found the text '1'"),
        (lambda text: text.replace("1", "null", 1), "expected the number 1, found null"),
    ],
)
def test_a_slip_of_the_hand_is_named(replay, record, spoil, message):
    status, _, errors = replay(spoil(json.dumps(record)).encode())
    assert status == 1
    assert errors.count("\n") == 1
    assert message in errors


def test_a_missing_file_gets_its_line_of_the_report(tmp_path, record):
    done = run_cuarenta("replay", "--json", tmp_path / "no.json", "-", input=json.dumps(record))
    missing, piped = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert missing["error"]["code"] == "bad_record"
    assert "No such file" in missing["error"]["message"]
    assert piped["status"] == "finished"


@pytest.mark.parametrize(
    "path",
    [
        "/v1/matches/a-B_1",
        "/v1/matches/a-B_1/record?x=1 ",
        "/repeticion/a-B_1?jugada=7",
        "/Mesa/a-B_1/",
    ],
)
def test_each_kind_of_link_leads_to_the_record(path):
    base = "https://example.com/games"
    assert read_link(base + path).record_url == f"{base}/v1/matches/a-B_1/record"


def test_a_match_is_replayed_from_its_url_once_it_has_ended(embedded):
    player = Player(embedded.url)
    match = player.start()
    url = f"{embedded.url}/v1/matches/{match}"
    early = run_cuarenta("replay", url, f"{embedded.url}/v1/matches/nobodys", embedded.url)
    assert early.returncode == 1
    assert "still being played" in early.stderr
    assert "no such match" in early.stderr
    assert "not a match's address" in early.stderr

    scores = player.play(match)["scores"]
    told = run_cuarenta("replay", url)
    assert f"{player.username} against " in told.stdout
    assert f" wins, {scores[0]}-{scores[1]}." in told.stdout


def test_at_stops_after_so_many_plays_even_of_a_match_that_was_left(replay, record):
    left = record | {"plays": record["plays"][:7], "abandoned": 1, "id": "m\x1b"}
    _, five, _ = replay(record | {"plays": record["plays"][:5]}, flags=["--json", "--at", "5"])
    _, report, _ = replay(left, flags=["--json", "--at", "5"])
    assert json.loads(report) == {"id": "m\x1b"} | json.loads(five)
    _, story, _ = replay(left, flags=["--at", "99"])
    assert "0.json, match m\\x1b\n" in story and "Seat 1 abandons" in story


def test_a_live_match_is_shown_as_its_player_saw_it_at_each_play(embedded):
    player = Player(embedded.url)
    match = player.start()
    views = [player.turn(match)]
    while len(views) < 3 and views[-1]["legal"]:
        views.append(player.play(match, plays=1))
    shown = embedded.run("events", match, "--reveal")
    events, logged = shown.stdout, json.loads(shown.stderr)
    assert (logged["message"], logged["match_id"]) == ("live cards shown", match)
    plays = [e["seq"] for e in map(json.loads, events.splitlines()) if e["type"] == "card_played"]
    for view in views:
        at = sum(seq <= view["seq"] for seq in plays)
        done = run_cuarenta("replay", "--json", "--at", at, "-", input=events)
        position = json.loads(done.stdout)["position"]
        assert position["hands"][view["seat"]] == view["hand"]
        for shared in ("status", "turn", "table", "piles", "scores", "stock", "legal"):
            assert position[shared] == view[shared]
    story = run_cuarenta("replay", "--at", 0, "-", input=events).stdout
    assert ", to play: " in story and "Table: empty. Piles: 0-0. Stock: 30." in story

    waiting = player.ask("POST", "/v1/matches", {"friend": True})["id"]
    for words, cause in (([waiting], "--reveal"), ([waiting, "--reveal"], "not been dealt yet")):
        refused = run_cuarenta("replay", "-", input=embedded.run("events", *words).stdout)
        assert refused.returncode == 1 and cause in refused.stderr


def test_the_position_at_every_play_is_the_replays_step(replay, record):
    for at, step in enumerate(cuarenta_rules.replay(cuarenta_rules.parse_record(record)).steps):
        _, report, _ = replay(record, flags=["--json", "--at", str(at)])
        assert json.loads(report)["position"] == json.loads(json.dumps(step.to_json()))


def test_a_link_opens_at_its_play():
    assert read_link("https://example.com/repeticion/a1?x=2&jugada=7#y")[1:] == ("a1", 7)
    assert read_link("https://example.com/repeticion/a1")[1:] == ("a1", None)
    with pytest.raises(RecordError, match="jugada: expected a number of plays"):
        read_link("https://example.com/repeticion/a1?jugada=-1")


@pytest.fixture(scope="module")
def printed():
    """A finished match of a sample: its id, its stored events, and some of its public ones."""
    sample = json.loads(SAMPLE.read_bytes())
    rows = sample["stored"]["match"]["match_commits"]
    id = next(row["match_id"] for row in rows if "match_finished" in row["events"])
    stored = [e for row in rows if row["match_id"] == id for e in json.loads(row["events"])]
    record = sample["told"][0]["answers"][f"/v1/matches/{id}/record"]
    public = [
        {"specversion": "1.0", "subject": id, "data": d} for d in ({"seq": 1}, {"record": record})
    ]
    return id, [{"seq": seq, "match_id": id, **each} for seq, each in enumerate(stored, 1)], public


def as_lines(events, end="\n"):
    return "".join(json.dumps(event) + end for event in events).encode()


def test_events_give_one_report_a_match_however_they_were_saved(replay, printed):
    id, stored, public = printed
    _, report, _ = replay(as_lines(stored), flags=["--json"])
    assert (json.loads(report)["id"], json.loads(report)["status"]) == (id, "finished")
    windows = as_lines(stored, "\r\n\r\n").decode().encode("utf-16")
    for content in (windows, stored, as_lines(public * 2), as_lines(public[1:]), public):
        assert replay(content, flags=["--json"]) == (0, report, "")
    assert replay(as_lines(stored * 2), flags=["--json"]) == (0, report * 2, "")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda events: events[:-1], "before the end"),
        (lambda events: events[:4] + events[5:], "seq 5 is missing, and 6 is in its place"),
        (lambda events: events[1:], "seq 1 is missing"),
        (lambda events: [events[0] | {"seed": "hidden"}, *events[1:]], "still being played"),
        (lambda events: [*events[:-1], events[-1] | {"scores": [1, 2]}], "the rules give"),
        (lambda events: [*events[:-1], events[-1] | {"winner": "yo"}], "event is malformed"),
        (lambda events: [{"specversion": "1.0", "data": e} for e in events], "no kept match ends"),
    ],
)
def test_events_that_make_no_whole_match_are_refused_with_the_cause(
    replay, printed, spoil, message
):
    status, story, errors = replay(as_lines(spoil(printed[1])))
    assert (status, story) == (1, "") and message in errors


def as_list(items):
    return json.dumps(items, indent=1).encode()


@pytest.mark.parametrize("saved", [as_lines, as_list])
@pytest.mark.parametrize("kind", ["records", "events", "feed"])
def test_memory_does_not_grow_with_the_file(tmp_path, record, printed, kind, saved):
    _, stored, [_, end] = printed
    padding, matches = {"note": "." * 400_000}, 80
    one_match = {
        "records": lambda _: [record | padding],
        "events": lambda _: [stored[0] | padding, *stored[1:]],
        "feed": lambda number: [end | padding | {"subject": str(number)}],
    }[kind]
    file = tmp_path / "large.json"
    size = file.write_bytes(saved([each for n in range(matches) for each in one_match(n)]))
    assert isinstance(next(records_in(str(file))).content, bytes)  # Imports don't count.
    tracemalloc.start()
    try:
        found = sum(isinstance(each.content, bytes) for each in records_in(str(file)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found == matches
    assert peak < size / 2


@pytest.fixture
def piped():
    """`cuarenta replay --json -`, whose input stays open."""
    command = [*CUARENTA, "replay", "--json", "-"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_a_match_is_told_before_the_input_ends(piped, printed):
    id, _, public = printed
    piped.stdin.write(as_lines(public))
    assert json.loads(piped.stdout.readline())["id"] == id


@pytest.mark.parametrize(
    ("start", "endless", "message"),
    [
        ("", "x", "its first record or line is over the limit of 1,048,576 characters"),
        ("", "\n", "its first record or line is over the limit"),
        ('{"decks": [\n', '"7H",\n', "its first record or line is over the limit"),
        ('{"decks": 1}\n{"decks": 2}\n\n', "x", "line 4 is over the limit"),
        ('[{"decks": 1}, {"cut": "', "x", "item 2 is over the limit"),
        ('[{"decks": [', "1,", "item 1 is over the limit"),
        ("", '{"seq": 2, "type": "award"}\n', "one match's events, from -:1, are over the limit"),
    ],
)
def test_an_endless_document_is_refused(piped, start, endless, message):
    with pytest.raises(BrokenPipeError):
        piped.stdin.write(start.encode())
        for _ in range(100):
            piped.stdin.write(endless.encode() * (LONGEST // len(endless)))
    assert message in json.loads(piped.stdout.readlines()[-1])["error"]["message"]
    assert piped.wait() == 1


@pytest.mark.parametrize("shape", ["{0}\r\n", "{1}\r\n{1}\r\n{0}\r\n{1}", "[{1}, {0}, {1}]"])
def test_the_limit_is_exact(replay, record, shape):
    bare = json.dumps(record | {"note": ""})
    for over in (0, 1):
        padded = json.dumps(record | {"note": "ñ"}, ensure_ascii=False)
        padded = padded.replace("ñ", "ñ" * (LONGEST - len(bare) + over))
        status, _, errors = replay(shape.format(padded, bare).encode())
        assert (status, "over the limit" in errors) == (over, bool(over))


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ("[{0},{0},]", "after item 2: not valid JSON (remove the comma)"),
        ("[{0},{0}", "after item 2: not valid JSON (it ends too soon)"),
        ("[{0},{0} {0}]", "after item 2: not valid JSON (expected a comma)"),
        ("[{0},{0}] x", "more follows the list's end"),
        ("[{0},{0},{{'a': 1}},{0}]", "0.json:3: line 1, column 2: not valid JSON (text goes in"),
        ("{0}\n\udcff{0}\n{0}", "0.json:2: byte 0: the file is not UTF-8"),
    ],
)
def test_a_slip_among_several_is_named_and_the_sound_ones_are_told(replay, record, shape, message):
    content = shape.format(json.dumps(record)).encode(errors="surrogateescape")
    status, story, errors = replay(content)
    assert (status, story.count(" wins, "), errors.count("\n")) == (1, 2, 1)
    assert message in errors
