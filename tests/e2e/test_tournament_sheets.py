"""The results' CSV accounts for every point, also those that no match gave."""

from tests.support.playing import Player
from tests.support.waiting import http_get, wait_until


def test_a_walkover_has_its_row(embedded):
    organiser, *players = (Player(embedded.url) for _ in range(5))
    terms = {"name": "Copa", "format": "knockout", "ruleset": "quito", "seats": 2, "manual": True}
    path = f"/v1/tournaments/{organiser.ask('POST', '/v1/tournaments', terms)['id']}"
    for player in players:
        player.ask("POST", f"{path}/entries")
    organiser.ask("POST", f"{path}/start")
    wait_until(lambda: len(organiser.ask("GET", path)["tables"]) == 2, "the tables")
    tables = organiser.ask("GET", path)["tables"]
    for table in tables:
        organiser.ask("POST", f"{path}/settlements", {"match": table["match"], "winner": 0})
    wait_until(lambda: organiser.ask("GET", path)["waiting"], "the break")
    stays, leaves = (table["players"][0] for table in tables)
    next(each for each in players if each.username == leaves).ask("DELETE", f"{path}/entries")
    organiser.ask("POST", f"{path}/rounds")
    wait_until(lambda: organiser.ask("GET", path)["status"] == "finished", "the end")

    def last_row(query):
        return http_get(f"{embedded.url}{path}/results.csv{query}")[1].splitlines()[-1]

    assert last_row("") == f"2,1,,{stays},{leaves},{stays},walkover,"
    assert last_row("?language=es") == f"2;1;;{stays};{leaves};{stays};sin jugar;"
