"""Names, rates, congestion and settings."""

import json
from contextlib import suppress
from types import SimpleNamespace

import pytest

from cuarenta_gateway.accounts.usernames import clean_username, username_key
from cuarenta_gateway.api.app import create_app
from cuarenta_gateway.live.congestion import Congestion, FullError
from cuarenta_gateway.rates import PER_MINUTE, RateLimitedError, Rates, network_of
from cuarenta_gateway.settings import GatewaySettings
from cuarenta_runtime.settings import SettingsError, load_settings


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Ñusta", " n\u0303USTA\u00a0", True),
        ("D'Angelo  Paz", "d’angelo paz", True),
        ("ＡＮＡ", "ana", True),
        ("peña", "pena", False),
    ],
)
def test_when_two_usernames_are_one(one, other, same):
    assert (username_key(clean_username(one)) == username_key(clean_username(other))) is same


@pytest.mark.parametrize("name", ["ana\u200b", "ana\u3164", "ana\ufe0f", "\u202eana", "--", "a@b"])
def test_a_username_shows_all_that_it_holds(name):
    with pytest.raises(ValueError, match="letter"):
        clean_username(name)


@pytest.mark.parametrize("rate", PER_MINUTE)
async def test_a_minutes_allowance_passes_at_once_and_comes_back_in_time(rate):
    rates = Rates(True, clock := Clock())
    for _ in range(PER_MINUTE[rate]):
        rates.spend(rate, "ana")
    await rates.forget_full()
    with pytest.raises(RateLimitedError) as refused:
        rates.spend(rate, "ana")
    rates.spend(rate, "beto")
    clock.now += refused.value.retry_after
    rates.spend(rate, "ana")


def test_an_address_stands_for_its_subscriber():
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff") != network_of("2001:db9::1")


@pytest.mark.parametrize(
    ("answers", "standing"), [([0.9] * 100, True), ([0.9] * 99 + [0.1], False), ([0.9] * 5, False)]
)
def test_congestion_is_many_answers_all_slow(answers, standing):
    congestion = Congestion(0.5, clock := Clock())
    for seconds in answers:
        congestion.note(seconds)
    clock.now += 1
    congestion.note(0.9)
    assert congestion.standing is standing
    clock.now += 2
    assert not congestion.standing


def congested(clock):
    congestion = Congestion(0.5, clock)
    for _ in range(100):
        congestion.note(0.9)
    clock.now += 1
    congestion.note(0.9)
    return congestion


def test_after_congestion_new_matches_are_let_in_slowly_and_then_freely():
    congestion, admitted = congested(clock := Clock()), [0] * 34
    for tick in range(3400):
        with suppress(FullError):
            congestion.admit()
            admitted[tick // 100] += 1
        clock.now += 0.01
    assert admitted[:2] == [0, 0]
    assert 0 < admitted[2] <= 3 < admitted[10] < admitted[30] <= 60
    assert admitted[-1] == 100


async def test_a_full_gateway_refuses_a_new_match_before_it_reads_the_token():
    settings, sent = GatewaySettings(secret="-" * 32), []
    app = create_app(
        SimpleNamespace(settings=settings, congestion=congested(Clock()), priority=None)
    )

    async def send(message):
        sent.append(message)

    await app({"type": "http", "method": "POST", "path": "/v1/matches", "headers": []}, None, send)
    assert sent[0]["status"] == 503
    assert 5 <= int(dict(sent[0]["headers"])[b"retry-after"]) <= 15
    assert json.loads(sent[1]["body"])["code"] == "unavailable"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SECRET", ""),
        ("SECRET", "hunter2"),
        ("CORS_ORIGINS", "hunter2.example"),
        ("TRUSTED_PROXIES", "hunter2"),
        ("RATE_LIMITS", "hunter2"),
        ("DATABASE_URL", "mysql://ana:hunter2@db"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(monkeypatch, name, value):
    monkeypatch.setenv("CUARENTA_SECRET", "-" * 32)
    monkeypatch.setenv(f"CUARENTA_{name}", value)
    with pytest.raises(SettingsError, match=f"^CUARENTA_{name}: ") as raised:
        load_settings(GatewaySettings)
    assert "hunter2" not in str(raised.value)
