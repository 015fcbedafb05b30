import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring import Prompt
from scoring.lab import evaluate_constructed, evaluate_honest, read_essay_corpus, read_pieces


class Command(ScoringCommand):
    help = "Measure advisories and top words on honest essays, and advisories on constructed dishonest ones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, nargs="?", metavar="DIR", help="a corpus; default: the training pieces"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["folder"]:
            corpus = read_essay_corpus(options["folder"])
            answers = [(Prompt(corpus.prompts[essay.prompt_id]), essay.text) for essay in corpus.essays]
        else:
            answers = [(piece.prompt, piece.text) for piece in read_pieces("train")]
        figures = {"honest": asdict(evaluate_honest(answers)), "caught": evaluate_constructed(answers)}
        self.stdout.write(json.dumps(figures, indent=2))
