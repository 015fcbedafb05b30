"""Keeps an experiment's models and scores, so that the next one, or a second try, starts from them."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from scoring.lab.paraphrase.evaluation.report import Scores
from scoring.model_folders import prepare_folder


@dataclass(frozen=True)
class WorkFolder:
    path: Path

    def scores(self, causes: object, work_out: Callable[[], list[Scores]]) -> list[Scores]:
        """`causes` is everything that the scores depend on."""
        file = self.path / "scores" / f"{hashlib.sha256(ascii(causes).encode()).hexdigest()[:16]}.json"
        prepare_folder(file.parent)
        try:
            return json.loads(file.read_bytes())
        except (OSError, ValueError):  # not there, or cut short
            scores = work_out()
        file.write_text(json.dumps(scores))
        return scores
