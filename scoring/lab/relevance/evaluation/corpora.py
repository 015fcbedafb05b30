"""Corpora of prompts and the essays that answer them."""

import random
from dataclasses import dataclass
from pathlib import Path

from documents.tables import read_rows
from scoring.errors import BadInput
from scoring.lab.relevance.evaluation.fce import read_fce_answers, read_fce_prompts


@dataclass(frozen=True)
class Essay:
    id: str
    prompt_id: str
    text: str


@dataclass(frozen=True)
class EssayCorpus:
    name: str
    prompts: dict[str, str]  # text by id
    essays: tuple[Essay, ...]
    skipped: int = 0  # FCE answers that are empty or name no known question

    def sample(self, limit: int | None, seed: int = 0) -> list[Essay]:
        """In the corpus's order. A larger limit keeps the essays of a smaller one."""
        order = random.Random(seed).sample(range(len(self.essays)), len(self.essays))
        return [self.essays[index] for index in sorted(order[:limit])]


def read_essay_corpus(folder: Path) -> EssayCorpus:
    """A folder with `prompts.csv` and `essays.jsonl`, or the FCE release's own folder."""
    if (folder / "prompts.csv").is_file() and (folder / "essays.jsonl").is_file():
        corpus = _read_tables(folder)
    elif (folder / "prompts").is_dir() and (folder / "dataset").is_dir():
        corpus = _read_fce(folder)
    else:
        raise BadInput(
            f"{folder} is not a corpus. Name a folder with prompts.csv and essays.jsonl, "
            "or the FCE release's folder with prompts/ and dataset/."
        )
    if not corpus.essays:
        raise BadInput(f"{folder} has no essay that answers one of its prompts.")
    return corpus


def _read_tables(folder: Path) -> EssayCorpus:
    prompts: dict[str, str] = {}
    aliases = {"prompt_id": ["id"], "text": ["prompt", "prompt text"]}
    for row in read_rows(folder / "prompts.csv", ["prompt_id", "text"], aliases=aliases):
        if prompts.setdefault(row["prompt_id"].strip(), row["text"]) != row["text"]:
            raise BadInput(f"prompts.csv has two prompts with the id {row['prompt_id']!r}. Rename one.")
    rows = read_rows(folder / "essays.jsonl", ["prompt_id", "text"], ["essay_id"])
    essays = tuple(
        Essay(row["essay_id"] or str(number), row["prompt_id"].strip(), row["text"])
        for number, row in enumerate(rows, 1)
    )
    for essay in essays:
        if essay.prompt_id not in prompts:
            raise BadInput(f"Essay {essay.id} answers prompt {essay.prompt_id!r}. Add that to prompts.csv.")
    return EssayCorpus(folder.resolve().name, prompts, essays)


def _read_fce(folder: Path) -> EssayCorpus:
    prompts = read_fce_prompts(folder / "prompts")
    answers = [Essay(*answer) for answer in read_fce_answers(folder / "dataset", prompts)]
    essays = tuple(essay for essay in answers if essay.prompt_id in prompts and essay.text)
    answered = {essay.prompt_id for essay in essays}
    return EssayCorpus(
        folder.resolve().name,
        {prompt_id: text for prompt_id, text in prompts.items() if prompt_id in answered},
        essays,
        skipped=len(answers) - len(essays),
    )
