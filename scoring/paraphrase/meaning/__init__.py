"""Decides whether an attempt keeps the meaning, and finds the words that change it."""
