"""Chooses the one thing that a pupil should do next."""
