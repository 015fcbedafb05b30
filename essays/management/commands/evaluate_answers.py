import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import corpus_answers, evaluate_answers, frozen_answers, positive, read_essay_corpus, seed


class Command(ScoringCommand):
    help = "Measure how often essays that do not answer are noticed, and how often honest ones are doubted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, nargs="?", metavar="DIR", help="a corpus; default: the frozen test essays"
        )
        parser.add_argument(
            "--limit", type=positive, help="a random sample of so many of the corpus's essays"
        )
        parser.add_argument("--seed", type=seed, default=0, help="chooses the sample")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["folder"]:
            answers = corpus_answers(read_essay_corpus(options["folder"]), options["limit"], options["seed"])
        else:
            answers = frozen_answers()
        figures = {kind: asdict(found) for kind, found in evaluate_answers(answers).items()}
        self.stdout.write(json.dumps(figures, indent=2))
