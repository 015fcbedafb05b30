"""English headwords with their forms and frequency. Imports no model library."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scoring.errors import ModelUnavailable
from scoring.text.function_words import FUNCTION_WORDS

LEXICON_FILE = Path(__file__).parent / "data" / "lexicon.tsv.gz"
FOREIGN_WORDS_FILE = Path(__file__).parent / "data" / "foreign-words.txt.gz"
RARE_WORDS_FILE = Path(__file__).parent / "data" / "rare-words.txt.gz"
FORMAT_LINE = "# Draftlight word list, format 1"


@dataclass(frozen=True, slots=True)
class Entry:
    kinds: str  # some of "adj adv noun verb"
    zipf: float  # log10 of its uses in a billion words: 3 is rare for a learner, 5 is everyday
    forms: tuple[str, ...]  # inflections and other spellings, without the headword


class Lexicon:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        headwords = defaultdict(list)
        for line in read_word_list(LEXICON_FILE):
            headword, kinds, zipf, forms = line.split("\t")
            self.entries[headword] = entry = Entry(kinds, float(zipf), tuple(forms.split()))
            for form in entry.forms:
                headwords[form].append(headword)
        self._headwords = dict(headwords)

    def __contains__(self, word: str) -> bool:
        return word in FUNCTION_WORDS or word in self.entries or word in self._headwords

    def headwords_of(self, form: str) -> list[str]:
        """The other words that this one can be a form of: "leaves" gives "leaf" and "leave"."""
        return self._headwords.get(form, [])

    def headword(self, word: str) -> str:
        """The commonest word that this is a form of, or the word itself."""
        readings = [*self.headwords_of(word), *([word] if word in self.entries else [])]
        return max(readings, key=lambda reading: self.entries[reading].zipf, default=word)


@cache
def load_lexicon() -> Lexicon:
    return Lexicon()


@cache
def load_foreign_words() -> frozenset[str]:
    """The commonest words of other languages in the Latin alphabet, less those that English has too."""
    return frozenset(read_word_list(FOREIGN_WORDS_FILE))


@cache
def load_rare_words() -> frozenset[str]:
    """Names and terms that the lexicon lacks, so that "Austria" is never read as a misspelt "Australia"."""
    return frozenset(read_word_list(RARE_WORDS_FILE))


def read_word_list(path: Path) -> list[str]:
    try:
        first, *lines = gzip.decompress(path.read_bytes()).decode().split("\n")
    except (OSError, EOFError) as error:
        raise ModelUnavailable(
            f"The word list {path} is missing or damaged. Reinstall Draftlight."
        ) from error
    if first != FORMAT_LINE:
        raise ModelUnavailable(f"The word list {path} is of another version. Run `manage build_word_lists`.")
    return lines
