"""Bus, database, settings, health, logs and metrics for Cuarenta's services."""
