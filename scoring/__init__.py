"""Draftlight's language models, in plain Python.

Importing this package loads no model library, so a web process can use its limits and result types.
"""

from scoring.relevance.methods import METHOD_NAMES, load_method

__all__ = ["METHOD_NAMES", "load_method"]
