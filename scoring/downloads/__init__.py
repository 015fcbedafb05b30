"""Models that set-up downloads once into a cache."""
