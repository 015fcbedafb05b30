"""Trains and measures the meaning check."""
