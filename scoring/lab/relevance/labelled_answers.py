"""Reads the model-labelled answers. data/frozen/README.md has the format."""

import re
import tomllib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from scoring.errors import BadInput
from scoring.relevance.results import Prompt
from scoring.text.encoder import load_encoder
from scoring.text.sentences import Span

DATA_DIR = Path(__file__).parent / "data"
TRAINING_DIR = DATA_DIR / "answers"
FROZEN_DIR = DATA_DIR / "frozen"
FOLDS = 5
TWIN_PROMPTS = 0.65  # the cosine from which two prompts set much the same task

_MARK = re.compile(r"\{(\d): (.*?)\}|\[\[(.*?)\]\]", re.DOTALL)


@dataclass(frozen=True)
class Answer:
    prompt: Prompt
    kind: str
    text: str  # without its marks
    answering: tuple[tuple[int, Span], ...] = ()  # a point's index, and a stretch that answers it


def read_answers(paths: Iterable[Path]) -> list[Answer]:
    answers = []
    for path in sorted(paths):
        try:
            for entry in tomllib.loads(path.read_text(encoding="utf-8"))["prompt"]:
                answers += [_answer(entry, piece) for piece in entry["piece"]]
        except (OSError, KeyError, ValueError) as error:
            raise BadInput(f"{path} is not a file of labelled answers: {error!r}") from error
    return answers


def fold_of(prompt: Prompt) -> int:
    """All the answers to a prompt are held out together."""
    return zlib.crc32(prompt.text.encode()) % FOLDS


@cache
def is_kept_for_testing(prompt_text: str) -> bool:
    encode = load_encoder().encode
    return bool((encode(_frozen_prompts()) @ encode([prompt_text])[0]).max() >= TWIN_PROMPTS)


@cache
def _frozen_prompts() -> list[str]:
    paths = [FROZEN_DIR / f"{name}.toml" for name in ("non_answers", "weak", "points")]
    return list({answer.prompt.text for answer in read_answers(paths)})


def _answer(entry: dict[str, Any], piece: dict[str, str]) -> Answer:
    marked, text, answering, done = piece["text"], "", [], 0
    for mark in _MARK.finditer(marked):
        text += marked[done : mark.start()]
        if mark[1]:
            answering.append((int(mark[1]) - 1, (len(text), len(text) + len(mark[2]))))
        text, done = text + (mark[2] or mark[3]), mark.end()
    points = tuple(entry["points"]) if "points" in entry else None
    prompt = Prompt(entry["text"].strip(), entry.get("passage", "").strip(), points=points)
    return Answer(prompt, piece.get("kind", "honest"), text + marked[done:], tuple(answering))
