from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import ESSAYS_DIR, PIECES_DIR, ensure_torch, positive, read_pieces


class Command(ScoringCommand):
    help = "Train the sentence model and the verdict on the labelled pieces and on running text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="text or .gz, a blank line between documents"
        )
        parser.add_argument("--output", type=Path, required=True, metavar="DIR")
        parser.add_argument("--pieces", type=Path, default=PIECES_DIR, metavar="DIR")
        for name in ("rounds", "epochs", "excerpts"):
            parser.add_argument(f"--{name}", type=positive)

    def handle(self, *args: Any, **options: Any) -> None:
        ensure_torch()

        from scoring.lab import Recipe, train_relevance

        pieces = read_pieces("train", options["pieces"]) + read_pieces(None, ESSAYS_DIR)
        recipe = Recipe(**{name: options[name] for name in ("rounds", "epochs", "excerpts") if options[name]})
        train_relevance(pieces, options["files"], options["output"], recipe)
        self.stdout.write(f"Wrote {options['output']}. Measure it with evaluate_tangents --model.")
