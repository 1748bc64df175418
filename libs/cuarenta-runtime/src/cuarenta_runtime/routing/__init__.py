"""Sending each gateway only the updates that it needs, and each read to the replica that has them.

Kafka gives every partition of `commands` to one replica of match, its owner. A gateway keeps a
WebSocket, a link, to each owner. It says there which matches it follows, and is sent their updates
and the answers to its own commands. The `updates` topic still carries everything, and a gateway
reads that whenever it isn't sure of every owner, so play never depends on a link.
"""
