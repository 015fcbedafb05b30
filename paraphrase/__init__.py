"""Exercises, attempts and their ratings."""
