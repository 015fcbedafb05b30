"""Builds the word levels and the dictionary that stand behind our own meanings."""
