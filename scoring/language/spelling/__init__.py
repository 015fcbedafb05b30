"""Finds misspelt words, and what each may have meant."""
