"""The largest texts that are scored, in code points."""

from documents.limits import MAX_ESSAY_CHARS

__all__ = ["MAX_ESSAY_CHARS", "MAX_PARAPHRASE_CHARS", "MAX_PROMPT_CHARS"]

MAX_PROMPT_CHARS = 30_000  # with its reading passage
MAX_PARAPHRASE_CHARS = 2_000  # an attempt, or its source
