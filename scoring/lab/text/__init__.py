"""Builds the word lists."""
