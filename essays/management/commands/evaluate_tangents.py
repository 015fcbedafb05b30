import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring import load_judge
from scoring.lab import PIECES_DIR, SHIPPED_JUDGE, describe_tangents, evaluate_tangents, read_pieces


class Command(ScoringCommand):
    help = "Measure the highlights on the model-labelled pieces with natural tangents."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--split", choices=["test", "train"], default="test")
        parser.add_argument("--pieces", type=Path, default=PIECES_DIR, metavar="DIR")
        parser.add_argument(
            "--model", type=Path, default=SHIPPED_JUDGE, metavar="DIR", help="from train_relevance"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        report = evaluate_tangents(
            read_pieces(options["split"], options["pieces"]), load_judge(options["model"])
        )
        self.stdout.write(json.dumps(asdict(report)) if options["json"] else describe_tangents(report))
