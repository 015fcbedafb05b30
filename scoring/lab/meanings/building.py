"""Derives the shipped word levels from the CEFR-J Wordlist, and a small dictionary from WordNet 3.0."""

import csv
import gzip
import re
from collections import defaultdict
from pathlib import Path

from documents.words import words
from scoring.errors import BadInput
from scoring.meanings.senses import DICTIONARY_FILE, LEVELS_FILE
from scoring.relevance.word_lists.glossary import is_unfit, read_glossary
from scoring.text.lexicon import load_lexicon
from scoring.text.spelling import zipf_of

CEFR_STEPS = {"A1": 1, "A2": 2, "B1": 3, "B2": 4}
EASIER_FROM_ZIPF = 4.9  # so common a word is met a step sooner than a course teaches it
HARDER_UNDER_ZIPF = 3.3

PARTS_OF_SPEECH = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # with their numbers in a sense key
RAREST_ZIPF = 2.8
DOMINANT_SHARE = 0.85  # of a word's uses in WordNet's tagged texts, for its other senses to be ignored
LEAST_USES = 4
MOST_WORDS = 16  # in a meaning or an example
READABLE_ZIPF = 3.7  # every word of a meaning is at least this common


def build_meanings(wordnet: Path, cefrj: Path, folder: Path) -> dict[str, int]:
    """Returns the number of words in each file."""
    try:
        tables = {LEVELS_FILE: _levels(cefrj), DICTIONARY_FILE: _dictionary(wordnet)}
    except (OSError, KeyError, ValueError) as error:
        raise BadInput(f"Name WordNet 3.0's folder of data files, then the CEFR-J list: {error!r}") from error
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        text = "".join(f"{word}\t{line}\n" for word, line in sorted(table.items()))
        (folder / name).write_bytes(gzip.compress(text.encode(), mtime=0))
    return {name: len(table) for name, table in tables.items()}


def _levels(cefrj: Path) -> dict[str, str]:
    """A step for each of the lexicon's words that has a level: its lowest, moved by its frequency."""
    steps = defaultdict(list)
    with cefrj.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            for word in row["headword"].lower().split("/"):
                steps[word].append(CEFR_STEPS[row["CEFR"]])
    return {
        word: str(
            max(1, min(steps[word]) - (entry.zipf >= EASIER_FROM_ZIPF) + (entry.zipf < HARDER_UNDER_ZIPF))
        )
        for word, entry in load_lexicon().entries.items()
        if word in steps
    }


def _dictionary(wordnet: Path) -> dict[str, str]:
    uses = {}
    for line in (wordnet / "cntlist.rev").read_text().splitlines():
        key, number, count = line.split()
        lemma, _, place = key.partition("%")
        uses[lemma, place[0].replace("5", "3"), int(number)] = int(count)
    senses = defaultdict(list)
    for part, numbers in PARTS_OF_SPEECH.items():
        data = (wordnet / f"data.{part}").read_bytes()
        for line in (wordnet / f"index.{part}").read_text().splitlines():
            if not line.startswith(" "):
                lemma, _, count, *rest = line.split()
                for rank, offset in enumerate(map(int, rest[-int(count) :]), 1):
                    entry = data[offset : data.index(b"\n", offset)].decode()
                    senses[lemma].append((uses.get((lemma, numbers[0], rank), 0), entry))
    wanted = {word for word, entry in load_lexicon().entries.items() if entry.zipf >= RAREST_ZIPF}
    wanted |= {term for topic in read_glossary() for term in topic.terms if term.islower()}
    lines = {
        word: _line(word, senses.get(word.replace(" ", "_"), [])) for word in wanted if not is_unfit(word)
    }
    return {word: line for word, line in lines.items() if line}


def _line(word: str, senses: list[tuple[int, str]]) -> str:
    """Empty unless the word has one sense that matters, and a child could read its meaning."""
    if not senses:
        return ""
    most, entry = max(senses, key=lambda sense: sense[0])
    if len(senses) > 1 and (most < LEAST_USES or most < DOMINANT_SHARE * sum(uses for uses, _ in senses)):
        return ""
    members, _, gloss = entry.partition(" | ")
    meaning = " ".join(re.sub(r"\(.*?\)", "", gloss.partition('"')[0]).partition(";")[0].split()).rstrip(
        ":, "
    )
    is_a_name = word.replace(" ", "_") not in re.sub(r"\(\w+\)", "", members).split()
    is_circular = any(other[:5] == word[:5] for other in words(meaning))
    if is_a_name or is_circular or len(words(meaning)) < 2 or not _is_readable(meaning, word):
        return ""
    examples = (text for text in re.findall(r'"(.*?)"', gloss) if word in text and len(text.split()) > 2)
    example = next((text for text in examples if _is_readable(text, word)), "")
    return f"{meaning}\t{example}"


def _is_readable(text: str, word: str) -> bool:
    others = [other for other in words(text) if other not in word.split()]
    return (
        len(others) <= MOST_WORDS
        and not is_unfit(text)
        and all(zipf_of(other) >= READABLE_ZIPF for other in others)
    )
