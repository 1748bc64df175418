"""How a consumer group deals a topic's partitions to its members."""

from collections.abc import Mapping
from typing import Any

from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from aiokafka.coordinator.protocol import ConsumerProtocolMemberAssignment


class Assignor(RoundRobinPartitionAssignor):  # type: ignore[misc]
    """Deals them in turn or, if it is `exclusive`, all to one member.

    It is told how many `partitions` there are. aiokafka's own assignors look in the consumer's
    metadata, which can lack the topic after an outage, and then tell every member it owns nothing.
    """

    def __init__(self, topic: str, exclusive: bool) -> None:
        self.name = "exclusive" if exclusive else "roundrobin"
        self.partitions = 0
        self._topic, self._exclusive = topic, exclusive

    def assign(self, cluster: Any, members: Mapping[str, Any]) -> dict[str, Any]:
        takers = [min(members)] if self._exclusive else sorted(members)
        shares: dict[str, list[int]] = {member: [] for member in members}
        for partition in range(self.partitions):
            shares[takers[partition % len(takers)]].append(partition)
        return {
            member: ConsumerProtocolMemberAssignment(self.version, [(self._topic, share)], b"")
            for member, share in shares.items()
        }
