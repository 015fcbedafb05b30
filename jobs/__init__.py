"""Durable background work: the database is the record, and the broker only wakes a worker."""
