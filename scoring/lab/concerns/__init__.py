"""Trains and measures the model that notices concerns."""
