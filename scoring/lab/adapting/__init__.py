"""Fits the models to one school's teachers, and measures whether that helped."""
