"""Trains and measures the paraphrase models."""
