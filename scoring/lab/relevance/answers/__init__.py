"""Trains and measures the checks of whether an essay answers its task and its points."""
