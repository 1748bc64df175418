"""Generate a method for each route of docs/openapi.json, in the Python and JavaScript clients."""
