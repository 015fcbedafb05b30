"""Reads the meanings: ours, a file for each subject, and WordNet's for words that have only one.

A line of ours is `word | meaning | example`, and may end in `| cues`: words of a prompt that call for this
sense. A * after the word says that it has other senses, so this one is given only when called for.
"""

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from documents.words import fold
from scoring.relevance.word_lists.glossary import lines_of

OWN_DIR = Path(__file__).parent / "data" / "own"
BUILT_DIR = Path(__file__).parent / "data" / "built"
DICTIONARY_FILE = "wordnet.tsv.gz"
LEVELS_FILE = "levels.tsv.gz"
GENERAL = "general"


@dataclass(frozen=True, slots=True)
class Sense:
    meaning: str
    example: str
    subject: str = GENERAL
    needs_calling: bool = False
    cues: tuple[str, ...] = ()


@cache
def own_senses() -> dict[str, list[Sense]]:
    senses: dict[str, list[Sense]] = {}
    for path in sorted(OWN_DIR.glob("*.txt")):
        subject = path.stem.partition("-")[0]
        for line in lines_of(path):
            word, meaning, example, *cues = line.split(" | ")
            sense = Sense(meaning, example, subject, word.endswith("*"), tuple(" ".join(cues).split()))
            senses.setdefault(fold(word.removesuffix("*")), []).append(sense)
    return senses


@cache
def built_table(name: str) -> dict[str, str]:
    """A word's line, without the word."""
    lines = gzip.decompress((BUILT_DIR / name).read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)
