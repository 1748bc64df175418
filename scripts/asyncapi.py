"""Print the AsyncAPI description of the topics. `make specs` keeps it in docs/asyncapi.json."""

import json
from importlib.metadata import version

from msgspec.json import schema_components
from pydantic.json_schema import models_json_schema

from cuarenta_contracts.events import MODELS, CloudEvent
from cuarenta_contracts.topics import EVENTS, TOPICS

SCHEMAS = "#/components/schemas/"
HEADERS = {
    "type": "object",
    "properties": {
        "cursor": {"type": "string", "description": "The event's place in the feed"},
        "previous": {"type": "string", "description": "No event lies between this and `cursor`"},
        "traceparent": {"type": "string", "description": "W3C trace context, if it was sampled"},
    },
}


def document():
    internal = [topic for topic in TOPICS if not topic.public]
    carried, schemas = schema_components(
        [topic.messages for topic in internal], ref_template=SCHEMAS + "{name}"
    )
    by_topic = {
        topic: {kind: _message(kind, schemas[kind]) for kind in _names(schema)}
        for topic, schema in zip(internal, carried, strict=True)
    }
    by_topic[EVENTS], public_schemas = _public_events()
    assert not schemas.keys() & public_schemas.keys()
    schemas |= public_schemas
    channels, operations, messages = {}, {}, {}
    for topic in TOPICS:
        messages |= by_topic[topic]
        channels[topic.name] = _channel(topic, by_topic[topic])
        operations |= {
            f"{action}-{topic.name}": {
                "action": action,
                "channel": {"$ref": f"#/channels/{topic.name}"},
            }
            for action in ("send", "receive")
        }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Cuarenta's topics",
            "version": version("cuarenta"),
            "description": "`events` is public. The others are internal to the platform, and"
            " `turns` holds rivals' hands. Delivery is at least once, and in order within a key."
            " A key's partition is Kafka's usual one on `events`, and elsewhere its CRC-32 modulo"
            " the number of partitions. Readers ignore fields and events that they don't know.",
        },
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {"messages": messages, "schemas": schemas},
    }


def _public_events():
    """Their messages, and the schemas that those refer to."""
    _, described = models_json_schema(
        [(model, "serialization") for model in MODELS.values()], ref_template=SCHEMAS + "{model}"
    )
    messages = {}
    for type, model in MODELS.items():
        envelope = CloudEvent[model].model_json_schema(mode="serialization")
        del envelope["$defs"], envelope["properties"]["cursor"]
        envelope["properties"] |= {
            "type": {"type": "string", "const": type},
            "time": {"type": "string", "format": "date-time"},
            "data": {"$ref": SCHEMAS + model.__name__},
        }
        envelope["required"] = list(envelope["properties"])
        messages[model.__name__] = {"name": type, "headers": HEADERS, "payload": envelope}
    return messages, described["$defs"]


def _names(schema):
    return [each["$ref"].removeprefix(SCHEMAS) for each in schema.get("anyOf", [schema])]


def _message(kind, schema):
    return {"name": schema["properties"]["type"]["enum"][0], "payload": {"$ref": SCHEMAS + kind}}


def _channel(topic, kinds):
    kafka = {"topicConfiguration": {"retention.ms": topic.retention_hours * 3_600_000}}
    return {
        "address": f"{{prefix}}.{topic.name}",
        "summary": topic.summary,
        "parameters": {"prefix": {"description": "CUARENTA_TOPIC_PREFIX", "default": "cuarenta"}},
        "messages": {kind: {"$ref": f"#/components/messages/{kind}"} for kind in kinds},
        "bindings": {"kafka": kafka if topic.partitioned else kafka | {"partitions": 1}},
    }


if __name__ == "__main__":
    print(json.dumps(document(), indent=1))
