"""Draftlight's language models, in plain Python.

Importing this package loads no model library, so a web process can use its limits and result types.
"""
