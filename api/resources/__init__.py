"""One module a resource: its shape and its views."""
