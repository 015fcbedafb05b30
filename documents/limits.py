"""The most that is read from one file."""

MAX_ESSAY_CHARS = 100_000  # in code points
