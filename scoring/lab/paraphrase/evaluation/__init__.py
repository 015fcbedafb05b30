"""Measuring a paraphrase model against labelled pairs."""
