"""The operator's commands. They open the services' stores, which no service may do to another."""
