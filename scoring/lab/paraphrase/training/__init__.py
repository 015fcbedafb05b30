"""Fitting paraphrase models. Serving imports nothing from here."""
