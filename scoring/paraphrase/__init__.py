"""How well an attempt restates a sentence."""
