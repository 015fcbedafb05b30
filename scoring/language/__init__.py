"""Hints on spelling, punctuation and grammar."""
