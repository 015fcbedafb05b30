"""Trains and measures the relevance methods and the judge."""
