"""Rebuilds the files in `judge/shipped`. Serving imports nothing from here."""
