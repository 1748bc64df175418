"""A player for synchronous tests, on the public API alone."""

import json
import secrets
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from .waiting import wait_until


class Player:
    """Signs up at once. As a good client does, it asks again when the outcome is unknown."""

    def __init__(self, url, username=None):
        self.url, self.token = url, None
        self.username = username or f"ñaño {secrets.token_hex(4)}"
        account = {"username": self.username, "password": "cuarenta y ocho"}
        self.token = self.ask("POST", "/v1/accounts", account)["token"]

    def ask(self, method, path, body=None):
        headers = {"Content-Type": "application/json", "Idempotency-Key": secrets.token_hex()}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"

        def attempt():
            try:
                with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=40)) as connection:
                    connection.request(method, path, body and json.dumps(body), headers)
                    answer = connection.getresponse()
                    return answer.status != 503 and (answer.status, answer.read())
            except (OSError, HTTPException):
                return None

        status, content = wait_until(attempt, f"{method} {path}")
        assert status < 300, f"{method} {path}: {status} {content}"
        return json.loads(content) if content else None

    def start(self):
        """A new match against the first rival that is still live after the deal, as its id."""
        rival = self.ask("GET", "/v1/rivals")["rivals"][0]["id"]
        while True:
            match = self.ask("POST", "/v1/matches", {"rival": rival})["id"]
            if self.turn(match)["status"] == "playing":
                return match

    def turn(self, match):
        """The view, once it is this player's turn or the match is over."""

        def due():
            view = self.ask("GET", f"/v1/matches/{match}?wait=turn")
            return (view["legal"] or view["status"] != "playing") and view

        return wait_until(due, "the rival")

    def play(self, match, plays=10_000):
        """Make so many plays, or all until the end, and return the view after the rival's reply."""
        while (view := self.turn(match))["legal"] and plays:
            self.ask("POST", f"/v1/matches/{match}/plays", view["legal"][0] | {"seq": view["seq"]})
            plays -= 1
        return view

    def row(self):
        """This player's row of the table, once that counts each of their ended matches."""
        ended = self.ask("GET", "/v1/me/matches?status=ended")["matches"]

        def counted():
            row = self.ask("GET", "/v1/seasons/current/me")["row"]
            return row and row["played"] >= len(ended) and row

        row = wait_until(counted, "the season's table")
        assert row["points"] == sum(match["season_points"] for match in ended)
        return row
