"""The largest texts that are scored, in code points."""

MAX_ESSAY_CHARS = 100_000
MAX_PROMPT_CHARS = 30_000  # with its reading passage
MAX_PARAPHRASE_CHARS = 2_000  # an attempt, or its source
