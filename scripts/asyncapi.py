"""Print the AsyncAPI description of the topics. `make specs` keeps it in docs/asyncapi.json."""

import json
from importlib.metadata import version

from msgspec.json import schema_components

from cuarenta_contracts.topics import TOPICS

SCHEMAS = "#/components/schemas/"


def document():
    carried, schemas = schema_components(
        [topic.messages for topic in TOPICS], ref_template=SCHEMAS + "{name}"
    )
    channels, operations, messages = {}, {}, {}
    for topic, schema in zip(TOPICS, carried, strict=True):
        kinds = _names(schema)
        messages |= {kind: _message(kind, schemas[kind]) for kind in kinds}
        channels[topic.name] = _channel(topic, kinds)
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
            "description": "Internal to the platform: messages hold players' hands. Delivery is at"
            " least once, and in order within a key. A key's partition is its CRC-32 modulo the"
            " number of partitions. Readers ignore fields that they don't know.",
        },
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {"messages": messages, "schemas": schemas},
    }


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
