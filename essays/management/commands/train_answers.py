from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import train_points, train_task


class Command(ScoringCommand):
    help = (
        "Fit the checks of whether an essay answers its task and its points, on the model-labelled answers."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, metavar="DIR", help="default: replace the shipped models")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, train in (("task", train_task), ("points", train_points)):
            self.stdout.write(f"Wrote {train(options['out'] / name) if options['out'] else train()}.")
