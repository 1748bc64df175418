"""The deal's check never accuses an honest server, whatever a browser has missed.

Each story is a real match in which people come, go, change seat, cut and play at random. After
every step, each person's view and events are kept as a moment at which one of their browsers may
have been looking. The check then runs, in the page, for browsers that saw only some of those
moments.
"""

import random
from itertools import combinations

import pytest

from tests.support.playing import Player

STORIES = 40
RIVALS = ("panchito", "wilson")
CHECK_EACH_BROWSER = """async ({ record, steps, moments, browsers, cutByte }) => {
    const { witness, noteCutAccepted, testimonyOf } = await import("/source/js/deal/witness.js");
    const { checkDeal } = await import("/source/js/deal/checks.js");
    crypto.getRandomValues = (bytes) => bytes.fill(cutByte);
    const { id } = moments[0].view;
    return browsers.map(({ seen, hearsAnswers }) => {
        localStorage.removeItem("cuarenta.deals");
        for (const { view, events, cutHere } of seen.map((at) => moments[at])) {
            witness(view, events);
            if (cutHere && hearsAnswers) noteCutAccepted(id);
        }
        return checkDeal(record, steps, testimonyOf(id));
    });
}"""


def is_free(who):
    return who is None


def is_rival(who):
    return who is not None and who["kind"] == "rival"


class Story:
    """`moments` are by person. At one with `cutHere`, the browser under test made the cut."""

    def __init__(self, people, dice):
        self.people, self.dice = people, dice
        self.moments = {person: [] for person in people}
        self.seats = dice.choice((2, 4, 4, 4))
        others = [dice.choice(("friend", "friend", *RIVALS[:1])) for _ in range(self.seats - 1)]
        table = {"ruleset": "quito", "others": others, "cut": dice.random() < 0.9}
        self.host = people[0]
        first = self.host.ask("POST", "/v1/matches", table)
        self.path, self.invite = f"/v1/matches/{first['id']}", first["invite"]
        self.known, self.rearrangements = [self.host], 0

    def cut_byte(self, person):
        return self.people.index(person) + 1

    def look(self):
        """The views of those for whom the match is live."""
        views = {}
        for person in self.known:
            view = person.ask("GET", self.path)
            told = person.ask("GET", f"{self.path}/events")["events"]
            events = [event for event in told if event["seq"] <= view["seq"]]
            self.moments[person].append({"view": view, "events": events})
            if view["status"] not in ("finished", "abandoned"):
                views[person] = view
        return views

    def tell(self):
        plays_left = self.dice.choice((0, 3, 6))
        while views := self.look():
            if any(view["status"] == "playing" for view in views.values()):
                plays_left -= 1
                self.play_or_leave(views, must_leave=plays_left < 0)
            else:
                self.dice.choice(list(self.steps_before_the_deal(views)))()

    def steps_before_the_deal(self, views):
        is_waiting = next(iter(views.values()))["status"] == "waiting"
        for person, view in views.items():
            if view["seat"] in view["to_cut"]:
                yield from [lambda person=person: self.cut(person)] * 3
            if person is not self.host and (is_waiting or len(views) > 2):
                yield lambda person=person: self.leave(person)
        if is_waiting:
            absent = [person for person in self.people if person not in views]
            yield from [lambda: self.sit(self.dice.choice(absent))] * 2
            yield from [self.seat_a_rival] * 2
            if self.seats == 4 and self.rearrangements < 6:
                yield lambda: self.change_seat(self.dice.choice(list(views)))
                yield from [self.remove_a_rival] * bool(self.seats_where(is_rival))

    def seats_where(self, test):
        players = self.host.ask("GET", f"/v1/invites/{self.invite}")["players"]
        return [seat for seat, who in enumerate(players) if test(who)]

    def change_seat(self, person):
        self.rearrangements += 1
        seat = self.dice.choice(self.seats_where(is_free))
        person.ask("POST", f"{self.path}/seat", {"seat": seat})

    def remove_a_rival(self):
        self.rearrangements += 1
        seat = self.dice.choice(self.seats_where(is_rival))
        self.host.ask("DELETE", f"{self.path}/rivals/{seat}")

    def sit(self, person):
        seat = self.dice.choice(self.seats_where(is_free))
        person.ask("POST", f"/v1/invites/{self.invite}", {"ruleset": "quito", "seat": seat})
        if person not in self.known:
            self.known.append(person)

    def seat_a_rival(self):
        self.host.ask("POST", f"{self.path}/rivals", {"rival": self.dice.choice(RIVALS)})

    def cut(self, person):
        here = self.moments[person][-1]["cutHere"] = self.dice.random() < 0.7
        text = f"{self.cut_byte(person):02x}" * 16 if here else f"otro {self.dice.random()}"
        person.ask("POST", f"{self.path}/cut", {"text": text})

    def leave(self, person):
        person.ask("POST", f"{self.path}/abandon")

    def play_or_leave(self, views, must_leave):
        on_turn = [person for person, view in views.items() if view["legal"]]
        if not on_turn:
            return  # A rival is thinking.
        view = views[person := on_turn[0]]
        if must_leave:
            self.leave(self.dice.choice(list(views)))
        else:
            play = self.dice.choice(view["legal"]) | {"seq": view["seq"]}
            person.ask("POST", f"{self.path}/plays", play)


def browsers_for(moments, dice):
    """Every browser that looked once or twice, one that saw all, and some in between."""
    times = range(len(moments))
    subsets = [*combinations(times, 1), *combinations(times, 2)]
    subsets += [sorted(dice.sample(times, dice.randint(1, len(times)))) for _ in range(10)]
    return [
        {"seen": list(seen), "hearsAnswers": hears}
        for seen in (*subsets, times)
        for hears in (False, True)
    ]


@pytest.mark.timeout(600)
def test_no_browser_accuses_an_honest_match(visit, embedded):
    visitor = visit(embedded)
    visitor.serve_modules()
    page = visitor.page
    page.goto("/reglas")
    people = [Player(embedded.url) for _ in range(4)]
    vouched = 0
    for number in range(STORIES):
        story = Story(people, dice := random.Random(number))
        story.tell()
        record = story.host.ask("GET", f"{story.path}/record")
        steps = story.host.ask("POST", "/v1/replays", record)["steps"]
        for person in story.known:
            moments = story.moments[person]
            browsers = browsers_for(moments, dice)
            case = {"record": record, "steps": steps, "moments": moments, "browsers": browsers}
            results = page.evaluate(CHECK_EACH_BROWSER, case | {"cutByte": story.cut_byte(person)})
            for browser, checks in zip(browsers, results, strict=True):
                seen = moments[browser["seen"][-1]]["events"]
                assert False not in checks.values(), (number, browser, checks, seen, record)
            vouched += all(results[-1].values())
    assert vouched > STORIES / 4, "a check that can never tell accuses nobody either"
