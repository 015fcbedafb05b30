"""Common English words, for putting together what a PDF has taken apart."""

import gzip
from functools import cache
from pathlib import Path

KNOWN_WORDS_FILE = Path(__file__).parent / "data" / "words.txt.gz"  # by `manage build_word_lists`


@cache
def known_words() -> frozenset[str]:
    _format_line, *known = gzip.decompress(KNOWN_WORDS_FILE.read_bytes()).decode().split("\n")
    return frozenset(known)
