"""Scores a file of essays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from documents.tables import read_rows
from documents.words import count_words
from scoring.errors import BadInput
from scoring.limits import MAX_PROMPT_CHARS
from scoring.parallel import in_order
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.prompt_analysis import analyse_prompt
from scoring.relevance.results import EssayResult, Prompt, Strictness

HEADINGS = {"text": ["essay", "essay text", "full text"], "prompt": ["prompt text"], "id": ["essay id"]}


@dataclass(frozen=True)
class Essay:
    id: str
    prompt: Prompt
    text: str


@dataclass(frozen=True)
class ScoredEssay:
    id: str
    result: EssayResult
    top_words: tuple[str, ...]


def read_essays(path: Path | str, strictness: Strictness = "normal") -> list[Essay]:
    """An essay without an id gets its position in the file, from 1."""
    rows = read_rows(path, ["prompt", "text"], ["id", "passage"], aliases=HEADINGS)
    essays = [
        Essay(
            row["id"] or str(number),
            Prompt(row["prompt"], row["passage"], strictness=strictness),
            row["text"],
        )
        for number, row in enumerate(rows, start=1)
    ]
    for essay in essays:
        if not count_words(essay.prompt.text):
            raise BadInput(f"Essay {essay.id} has no prompt. Give every row its prompt.")
        if len(essay.prompt.text) + len(essay.prompt.passage) > MAX_PROMPT_CHARS:
            raise BadInput(
                f"The prompt of essay {essay.id} is over {MAX_PROMPT_CHARS:,} characters. Shorten it."
            )
    return essays


def score_essays(essays: Sequence[Essay]) -> Iterator[ScoredEssay]:
    return in_order(score_essay, essays)


def score_essay(essay: Essay) -> ScoredEssay:
    return ScoredEssay(
        essay.id, analyse_essay(essay.text, essay.prompt), analyse_prompt(essay.prompt).top_words
    )
