"""Kafka as a managed service offers it: with a user of few rights, and rules for topics."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from aiokafka.admin import NewTopic
from aiokafka.errors import KafkaError, PolicyViolationError
from aiokafka.protocol.admin import CreateAclsRequest

from bench.deployment import until
from cuarenta.cluster.parts import stop
from cuarenta.operating.doctor.kafka import check_kafka
from cuarenta.ports import LOOPBACK
from cuarenta_contracts.topics import TOPICS
from cuarenta_runtime.kafka.admin import admin_client, ensure_topics
from cuarenta_runtime.settings import Settings
from cuarenta_runtime.topic_migration import migrate_topics

from .secured import KAFKA_PASSWORD, KAFKA_USER, secured_kafka

# The protocol's numbers.
TOPIC, GROUP, PREFIXED, ALLOW = 2, 3, 4, 3
READ, WRITE, DELETE, DESCRIBE_CONFIGS = 3, 4, 6, 10


@pytest.fixture(scope="module")
def broker(tmp_path_factory, identity):
    """Whoever comes by the brokers' own listener may do anything."""
    rules = {
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
    }
    kafka = secured_kafka(tmp_path_factory.mktemp("managed"), identity, rules)
    kafka.start()
    yield kafka
    stop([kafka])


@pytest.fixture
async def owner(broker):
    port = int(broker.servers.rpartition(":")[2]) + 2
    settings = Settings(secret="-" * 32, kafka_servers=f"{LOOPBACK}:{port}", kafka_partitions=2)

    async def answers():
        with suppress(KafkaError, OSError):
            async with admin_client(settings) as admin:
                return bool((await admin.describe_cluster())["brokers"])
        return False

    await until(answers, "Kafka")
    return settings


async def grant(owner, resource, right):
    rule = (resource, "cuarenta.", PREFIXED, f"User:{KAFKA_USER}", "*", right, ALLOW)
    async with admin_client(owner) as admin:
        answer = await admin._send_request(CreateAclsRequest(*rule))
    assert answer.creation_responses[0][0] == 0


@pytest.fixture
def user(broker, identity):
    return Settings(
        secret="-" * 32,
        kafka_servers=broker.servers,
        kafka_partitions=2,
        kafka_security_protocol="SASL_SSL",
        kafka_username=KAFKA_USER,
        kafka_password=KAFKA_PASSWORD,
        kafka_ca_file=identity.certificate,
    )


async def test_topics_are_made_by_hand_and_the_doctor_warns_of_nothing(owner, user):
    for resource, right in ((TOPIC, READ), (TOPIC, WRITE), (GROUP, READ)):
        await grant(owner, resource, right)
    async with admin_client(user) as admin:
        with pytest.raises(KafkaError, match=r"make these topics by hand: cuarenta\.commands, "):
            await ensure_topics(admin, user)
    async with admin_client(owner) as admin:
        made = await ensure_topics(admin, owner)
    async with admin_client(user) as admin:
        assert await ensure_topics(admin, user) == made

    async def on_topics():
        return [each async for each in check_kafka(user) if "reads it" not in each.text]

    assert {each.level for each in await on_topics()} == {"ok"}
    assert any("DescribeConfigs" in each.text for each in await on_topics())

    async def settings_are_read():
        return any("are as the settings say" in each.text for each in await on_topics())

    await grant(owner, TOPIC, DESCRIBE_CONFIGS)
    await until(settings_are_read, "the new right")


async def test_a_retired_topic_is_a_warning_until_the_user_may_delete_it(owner, user):
    await grant(owner, TOPIC, READ)
    async with admin_client(owner) as admin:
        await admin.create_topics([NewTopic("cuarenta.results", 1, 1)])
        await ensure_topics(admin, owner)
    refused = await migrate_topics(user)
    assert not refused.deleted
    assert "cuarenta.results" in refused.warning and "Grant Delete" in refused.warning

    async def it_is_deleted():
        return "cuarenta.results" in (await migrate_topics(user)).deleted

    await grant(owner, TOPIC, DELETE)
    await until(it_is_deleted, "the new right")


async def test_a_forbidden_segment_ms_is_left_to_kafka(owner, monkeypatch):
    """A broker's policy is a Java class, so here the client refuses in its place."""
    settings, asked = owner.model_copy(update={"topic_prefix": "policed"}), []
    async with admin_client(settings) as admin:
        create = admin.create_topics

        async def create_by_policy(topics):
            asked.append([topic.topic_configs for topic in topics])
            if any("segment.ms" in configs for configs in asked[-1]):
                refusals = [(topic.name, PolicyViolationError.errno, "no") for topic in topics]
                return SimpleNamespace(topic_errors=refusals)
            return await create(topics)

        monkeypatch.setattr(admin, "create_topics", create_by_policy)
        assert len(await asyncio.wait_for(ensure_topics(admin, settings), 120)) == len(TOPICS)
    assert min(int(configs["segment.ms"]) for configs in asked[0]) == 4 * 3_600_000
    assert all(configs.keys() == {"retention.ms", "min.insync.replicas"} for configs in asked[-1])


def test_the_manual_lists_each_topic_as_it_would_be_made():
    page = (Path(__file__).parents[2] / "docs/managed-services.md").read_text()
    listed = {
        name: (partitions != "1", int(retention))
        for names, partitions, retention in re.findall(
            r"^\| (`.*`) \| (.+) \| (\d+) \|$", page, re.M
        )
        for name in re.findall(r"`cuarenta\.([a-z-]+)`", names)
    }
    assert listed == {t.name: (t.partitioned, t.retention_hours * 3_600_000) for t in TOPICS}
