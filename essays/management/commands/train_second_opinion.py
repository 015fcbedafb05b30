from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import ESSAYS_DIR, EVIDENCE_DIR, PIECES_DIR, SHIPPED_JUDGE, read_pieces, train_second_opinion


class Command(ScoringCommand):
    help = "Give a judge from train_relevance its second opinion on the sentences that it suspects."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", type=Path, default=SHIPPED_JUDGE, metavar="DIR")
        parser.add_argument(
            "--output", type=Path, required=True, metavar="DIR", help="may be the same folder"
        )
        parser.add_argument("--pieces", type=Path, default=PIECES_DIR, metavar="DIR")

    def handle(self, *args: Any, **options: Any) -> None:
        longer = read_pieces(None, EVIDENCE_DIR) + read_pieces(None, ESSAYS_DIR)
        train_second_opinion(
            read_pieces("train", options["pieces"]), longer, options["model"], options["output"]
        )
        self.stdout.write(f"Wrote {options['output']}. Measure it with evaluate_tangents --model.")
