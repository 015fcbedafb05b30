"""The `extra-trees` model: the paper's trees, with neural features beside its own."""
