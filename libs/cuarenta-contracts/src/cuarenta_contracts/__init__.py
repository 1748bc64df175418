"""The messages, topics and queries that Cuarenta's services share."""
