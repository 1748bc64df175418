"""Kafka's part in the simulation: partitioned logs, groups, and offsets that lag behind."""

import asyncio
from collections import defaultdict

from cuarenta_runtime.memory_bus import MemoryRecord, deliver

PARTITIONS = 2


class Broker:
    def __init__(self, dice):
        self.up, self.is_frozen = True, False
        self.cut_off = set()  # Replicas that hear nothing from it, not even of a rebalance.
        self.ever = defaultdict(list)  # By topic, with what a wipe has taken.
        self._dice = dice
        self._logs = defaultdict(list)
        self._committed = defaultdict(int)
        self._consumers = []

    def append(self, outgoing):
        partition = outgoing.partition_among(PARTITIONS)
        log = self._logs[outgoing.topic, partition]
        log.append(MemoryRecord(partition, len(log), outgoing.encode(), outgoing.headers))
        self.ever[outgoing.topic].append(log[-1])
        for consumer in self._consumers:
            if consumer.topic is outgoing.topic:
                consumer.news.set()

    def messages(self, topic):
        logs = (self._logs[topic, partition] for partition in range(PARTITIONS))
        return [topic.decode(record.value) for log in logs for record in log]

    def members(self, topic):
        return [each.process for each in self._consumers if each.topic is topic]

    def rebalance(self, topic, to=None):
        """Deal the partitions anew. A batch in hand goes on, as it does in a frozen replica."""
        members = [each for each in self._consumers if each.topic is topic and each.in_group]
        for member in members:
            member.positions, member.reassigned = {}, True
            member.news.set()
        if to:
            members = [member for member in members if member.process is to]
        elif members and members[0].exclusive:
            members = [self._dice.choice(members)]
        for partition in range(PARTITIONS) if members else ():
            self._dice.choice(members).positions[partition] = self._committed[topic, partition]

    def rewind(self, topic):
        for partition in range(PARTITIONS):
            self._committed[topic, partition] = 0
        self.rebalance(topic)

    def wipe(self):
        self._logs.clear()
        self._committed.clear()
        for consumer in self._consumers:
            consumer.positions = dict.fromkeys(consumer.positions, 0)

    async def consume(self, process, subscription):
        consumer, topic = _Consumer(process, subscription), subscription.topic
        while not subscription.may_join():
            await asyncio.sleep(0.1)
        self._consumers.append(consumer)
        try:
            if consumer.in_group:
                self.rebalance(topic)
            else:
                consumer.positions = {n: len(self._logs[topic, n]) for n in range(PARTITIONS)}
            while True:
                await consumer.news.wait()
                await process.step("fetch")
                while not self.up or process in self.cut_off:
                    await asyncio.sleep(0.5)
                consumer.news.clear()
                await self._take_batch(consumer, subscription)
        finally:
            self._consumers.remove(consumer)
            if consumer.in_group:
                self.rebalance(topic)

    async def _take_batch(self, consumer, subscription):
        if consumer.reassigned:
            consumer.reassigned = False
            subscription.on_assign([*consumer.positions])
        batch, positions = [], consumer.positions
        for partition, position in positions.items():
            log = self._logs[consumer.topic, partition]
            batch += log[position:]
            positions[partition] = len(log)
        if batch:
            await deliver(subscription, batch, consumer.process.bus)
        if batch and consumer.in_group:
            await consumer.process.step("commit offsets")
            if consumer.positions is positions:
                self._committed |= {(consumer.topic, n): end for n, end in positions.items()}


class _Consumer:
    def __init__(self, process, subscription):
        self.process, self.topic = process, subscription.topic
        self.in_group, self.exclusive = not subscription.reads_all, subscription.exclusive
        self.positions, self.reassigned, self.news = {}, False, asyncio.Event()
