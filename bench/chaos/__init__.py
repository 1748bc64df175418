"""`make chaos`: matches under seeded faults, and a check of the promise in docs/guarantees.md."""
