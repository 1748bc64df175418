"""When tracing is on, and how a batch keeps its traces apart."""

import asyncio
import os
from types import SimpleNamespace

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from cuarenta_contracts.commands import WakeMatch
from cuarenta_contracts.topics import COMMANDS, TURNS
from cuarenta_contracts.wire import encode
from cuarenta_runtime.bus import Outgoing, Subscription
from cuarenta_runtime.memory_bus import MemoryRecord, deliver
from cuarenta_runtime.service import Blueprint, Service
from cuarenta_runtime.settings import Settings
from cuarenta_runtime.tracing.messaging import TracedBus
from cuarenta_runtime.tracing.switch import tracing

RECEIVER = {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:9"}


@pytest.mark.parametrize(
    ("env", "is_on", "warning"),
    [
        ({}, False, None),
        ({"OTEL_SERVICE_NAME": "club", "OTEL_EXPORTER_OTLP_ENDPOINT": ""}, False, None),
        (RECEIVER, True, None),
        ({"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": " http://127.0.0.1:9/v1/traces\r"}, True, None),
        ({"OTEL_TRACES_EXPORTER": "OTLP"}, True, None),
        (RECEIVER | {"OTEL_SDK_DISABLED": "True "}, False, None),
        (RECEIVER | {"OTEL_SDK_DISABLED": "false"}, True, None),
        (RECEIVER | {"OTEL_TRACES_EXPORTER": "none"}, False, None),
        (RECEIVER | {"OTEL_TRACES_EXPORTER": "zipkin"}, False, "OTEL_TRACES_EXPORTER: expected"),
        (RECEIVER | {"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, False, "expected http/protobuf"),
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": "127.0.0.1:9"}, False, "ENDPOINT: expected an address"),
        (RECEIVER | {"OTEL_BSP_MAX_QUEUE_SIZE": "-1"}, False, "max_queue_size"),
    ],
)
def test_the_standard_variables_turn_it_on_and_off(env, is_on, warning, monkeypatch, caplog):
    for name in [name for name in os.environ if name.startswith("OTEL_")]:
        monkeypatch.delenv(name)
    for name, text in env.items():
        monkeypatch.setenv(name, text)
    plain = Blueprint("test", Settings, lambda _: Service())
    with tracing() as traced:
        assert (traced(plain) is not plain) == is_on
    assert [warning in record.cause for record in caplog.records] == ([True] if warning else [])


class Rig:
    """A handler of commands between a traced subscription and a traced bus."""

    def __init__(self):
        self.sent, self.exporter, provider = [], InMemorySpanExporter(), TracerProvider()
        provider.add_span_processor(SimpleSpanProcessor(self.exporter))
        self._tracer = provider.get_tracer("test")
        self.bus = TracedBus(self, self._tracer)

    async def publish(self, messages):
        self.sent += messages

    async def answer(self, batch):
        await self.bus.publish(
            Outgoing(TURNS, each.match_id, SimpleNamespace(command_id=each.id)) for each in batch
        )

    async def deliver(self, handle, *commands):
        subscription = Subscription("test", COMMANDS, handle, tracer=self._tracer)
        records = [
            MemoryRecord(0, n, encode(WakeMatch(id=f"c{n}", match_id=match, seq=1)), headers)
            for n, (match, headers) in enumerate(commands)
        ]
        await deliver(subscription, records, self)

    def traces(self):
        """The first digit of each sent message's trace id."""
        return [dict(each.headers).get("traceparent", b"")[3:4].decode() for each in self.sent]


def in_trace(digit, flags="01"):
    return [("traceparent", f"00-{digit * 32}-{'f' * 16}-{flags}".encode())]


async def test_each_answer_of_a_batch_is_in_its_own_commands_trace():
    rig = Rig()
    batch = [("a", in_trace("1")), ("a", []), ("b", in_trace("2")), ("a", in_trace("3")), ("c", [])]
    await rig.deliver(rig.answer, *batch)
    assert rig.traces() == ["1", "", "2", "3", ""]


async def test_a_malformed_or_unsampled_header_gives_no_span_and_loses_no_message():
    rig = Rig()
    broken = [[("traceparent", value)] for value in (b"\xff", b"", None, b"00-1-2-01")]
    await rig.deliver(rig.answer, *(("a", each) for each in (*broken, in_trace("1", flags="00"))))
    assert [each.topic for each in rig.sent] == [TURNS] * 5
    assert rig.traces() == [""] * 5
    assert not rig.exporter.get_finished_spans()


async def test_a_task_that_outlives_its_batch_is_out_of_the_trace():
    rig, tasks = Rig(), []

    async def answer_later(batch):
        tasks.append(asyncio.create_task(rig.answer(batch)))

    await rig.deliver(answer_later, ("a", in_trace("1")))
    await asyncio.gather(*tasks)
    assert rig.traces() == [""]


async def test_a_failure_is_marked_without_its_text():
    async def fail(_):
        raise KeyError("the hand is 7H")

    await (rig := Rig()).deliver(fail, ("a", in_trace("1")))
    [span] = rig.exporter.get_finished_spans()
    assert (span.status.is_ok, span.attributes["error.type"]) == (False, "KeyError")
    assert "7H" not in span.to_json()
