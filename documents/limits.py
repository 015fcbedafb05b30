"""The most that is read from one upload."""

MAX_UPLOAD_BYTES = 20 * 1024**2
MAX_UNPACKED_BYTES = 100 * 1024**2
MAX_ESSAY_CHARS = 100_000  # in code points
