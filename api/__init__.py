"""The REST API: the same services and access rules as the pages, as JSON."""
