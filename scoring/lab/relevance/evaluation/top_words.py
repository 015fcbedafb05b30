"""Compares the top words with those that a teacher would want."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from scoring.errors import BadInput
from scoring.meanings.lookup import meaning_of
from scoring.relevance.results import Prompt
from scoring.relevance.top_words import find_top_words
from scoring.text.forms import word_forms

TEST_FILE = Path(__file__).parents[1] / "data" / "top_words_test.toml"


@dataclass(frozen=True)
class WantedWords:
    subject: str
    prompt: Prompt
    words: tuple[str, ...]


def read_wanted_words(path: Path) -> list[WantedWords]:
    try:
        wanted = [
            WantedWords(
                entry["subject"], Prompt(entry["text"], entry.get("passage", "")), tuple(entry["words"])
            )
            for entry in tomllib.loads(path.read_text(encoding="utf-8"))["prompt"]
        ]
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise BadInput(
            f"{path} is not a file of prompts with a subject, a text and words: {error!r}"
        ) from error
    if not wanted:
        raise BadInput(f"{path} has no prompts.")
    return wanted


def shared_terms(offered: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Capitals, inflection and spelling do not matter, but a phrase counts only whole."""
    forms = frozenset().union(*map(word_forms, wanted))
    return [term for term in offered if word_forms(term) & forms]


def evaluate_top_words(prompts: Sequence[WantedWords], show: bool) -> Iterator[str]:
    """Whether a word is plainly wrong is for a reader to say, so `show` prints each list."""
    shared: dict[str, list[int]] = {}
    lengths, explained = [], 0
    for wanted in prompts:
        offered = find_top_words(wanted.prompt)
        found = shared_terms(offered, wanted.words)
        shared.setdefault(wanted.subject, []).append(len(found))
        lengths.append(len(offered))
        explained += sum(meaning_of(term, wanted.prompt.text) is not None for term in offered)
        if show:
            yield wanted.prompt.text
            yield "    " + ", ".join(term + "*" * (term in found) for term in offered)
    counts = [count for of_subject in shared.values() for count in of_subject]
    yield f"a teacher's words in a list: {mean(counts):.1f}, on {len(counts)} prompts"
    for subject, of_subject in sorted(shared.items()):
        yield f"  {subject}: {mean(of_subject):.1f}, on {len(of_subject)}"
    yield f"words in a list: {mean(lengths):.1f}; empty lists: {lengths.count(0)}"
    yield f"offered words with a meaning: {explained} of {sum(lengths)}"
