from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import seed, train_concerns


class Command(ScoringCommand):
    help = "Train the model that notices concerns, on the project's own model-written examples."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="*", type=Path, metavar="FILE", help="harmless .gz text, a sentence a line"
        )
        parser.add_argument("--output", type=Path, required=True, metavar="DIR")
        parser.add_argument("--seed", type=seed, default=0)

    def handle(self, *args: Any, **options: Any) -> None:
        version = train_concerns(options["output"], options["files"], options["seed"])
        self.stdout.write(
            f"Wrote {version} to {options['output']}. Measure it with evaluate_concerns --model."
        )
