"""Live matches: commands on their way out, and updates on their way to the seats."""
