"""Names and terms that the lexicon lacks, so that "Austria" is never read as a misspelt "Australia"."""

import gzip
from functools import cache
from pathlib import Path

from scoring.text.lexicon import FORMAT_LINE, _read, load_lexicon

RARE_WORDS_FILE = Path(__file__).parent / "data" / "rare-words.txt.gz"
MIN_ZIPF = 2.7  # below this, wordfreq's list fills with common misspellings
MIN_SHORT_ZIPF = 3.8  # nearly any three letters abbreviate something
SEARCHED_WORDS = 80_000


@cache
def load_rare_words() -> frozenset[str]:
    return frozenset(_read(RARE_WORDS_FILE))


def build_rare_words(path: Path = RARE_WORDS_FILE) -> None:
    from wordfreq import top_n_list, zipf_frequency

    lexicon = load_lexicon()
    rare = sorted(
        word
        for word in top_n_list("en", SEARCHED_WORDS)
        if word.isalpha()
        and word not in lexicon
        and zipf_frequency(word, "en") >= (MIN_ZIPF if len(word) > 3 else MIN_SHORT_ZIPF)
    )
    path.write_bytes(gzip.compress("\n".join([FORMAT_LINE, *rare]).encode(), mtime=0))
