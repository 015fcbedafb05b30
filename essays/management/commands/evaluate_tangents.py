import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.relevance.judge.models import SHIPPED_DIR, load_models
from scoring.relevance.pieces import PIECES_DIR, read_pieces
from scoring.relevance.tangents import describe, evaluate_tangents


class Command(ScoringCommand):
    help = "Measure the highlights on the model-labelled pieces with natural tangents."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--split", choices=["test", "train"], default="test")
        parser.add_argument("--pieces", type=Path, default=PIECES_DIR, metavar="DIR")
        parser.add_argument(
            "--model", type=Path, default=SHIPPED_DIR, metavar="DIR", help="from train_relevance"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        report = evaluate_tangents(
            read_pieces(options["split"], options["pieces"]), load_models(options["model"])
        )
        self.stdout.write(json.dumps(asdict(report)) if options["json"] else describe(report))
