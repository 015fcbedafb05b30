"""Builds the lists behind the hints, and measures the hints."""
