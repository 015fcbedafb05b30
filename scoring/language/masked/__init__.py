"""A masked language model: how well a word fits its place in a sentence."""
