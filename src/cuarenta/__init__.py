"""The `cuarenta` command: wires the services and starts local infrastructure."""
