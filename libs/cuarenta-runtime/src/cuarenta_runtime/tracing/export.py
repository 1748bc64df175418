"""OpenTelemetry's SDK, which samples spans and sends them to a receiver from its own thread."""

from dataclasses import replace
from threading import Thread
from typing import Any, Final

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import SpanLimits, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from ..service import Blueprint, Service, Wiring
from .messaging import TracedBus

_LAST_EXPORT_SECONDS: Final = 1


class Export:
    def __init__(self) -> None:
        self._limits = SpanLimits()
        self._processor = BatchSpanProcessor(OTLPSpanExporter())

    def traced(self, blueprint: Blueprint[Any]) -> Blueprint[Any]:
        """Each service has its own provider, so that four in one process keep their names."""
        name = f"cuarenta-{blueprint.name}"
        resource = Resource.create({"service.name": name}).merge(OTELResourceDetector().detect())
        provider = TracerProvider(
            resource=resource, span_limits=self._limits, shutdown_on_exit=False
        )
        provider.add_span_processor(self._processor)
        tracer = provider.get_tracer(name)

        def build(wiring: Wiring[Any]) -> Service:
            bus = TracedBus(wiring.bus, tracer)
            service = blueprint.build(replace(wiring, bus=bus, tracer=tracer))
            for subscription in service.subscriptions:
                subscription.tracer = tracer
            return service

        return replace(blueprint, build=build)

    def close(self) -> None:
        """The SDK alone would wait up to 30 s for a receiver that is down."""
        last_export = Thread(target=self._processor.shutdown, daemon=True)
        last_export.start()
        last_export.join(_LAST_EXPORT_SECONDS)
