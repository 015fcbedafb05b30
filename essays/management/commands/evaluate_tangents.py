import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring import load_judge
from scoring.lab import PIECES_DIR, SHIPPED_JUDGE, describe_tangents, evaluate_tangents, positive, read_pieces


class Command(ScoringCommand):
    help = "Measure the highlights on the model-labelled pieces with natural tangents."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--split", choices=["test", "train"], default="test")
        parser.add_argument("--pieces", type=Path, default=PIECES_DIR, metavar="DIR")
        parser.add_argument(
            "--model", type=Path, default=SHIPPED_JUDGE, metavar="DIR", help="from train_relevance"
        )
        parser.add_argument(
            "--frozen",
            nargs="+",
            choices=["evidence", "tangents", "weak", "exams"],
            help="use these frozen test sets in place of the pieces",
        )
        parser.add_argument(
            "--swaps", type=positive, default=0, metavar="N", help="also try each under N unrelated prompts"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        frozen = [PIECES_DIR.with_name("frozen") / f"{name}.toml" for name in options["frozen"] or ()]
        pieces = [piece for path in frozen for piece in read_pieces(None, path)]
        pieces = pieces or read_pieces(options["split"], options["pieces"])
        report = evaluate_tangents(pieces, load_judge(options["model"]), options["swaps"])
        self.stdout.write(json.dumps(asdict(report)) if options["json"] else describe_tangents(report))
