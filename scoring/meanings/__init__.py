"""Simple meanings for top words, and easier lists of them. Imports no model library."""
