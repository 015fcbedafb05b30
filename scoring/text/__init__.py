"""Words, sentences and their vectors."""
