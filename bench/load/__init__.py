"""`make bench`: load on loopback, and what it costs. docs/performance.md has the figures."""
