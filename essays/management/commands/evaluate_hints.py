import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import evaluate_hints, positive


class Command(ScoringCommand):
    help = (
        "Measure the spelling, punctuation and grammar hints: how often right, how much found, at what cost."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--corrections",
            type=Path,
            metavar="TABLE",
            help="learners' sentences as in JFLEG: tokenised text, and correction_1 up to correction_4",
        )
        parser.add_argument("--split", metavar="NAME", help="only the rows whose split column says this")
        parser.add_argument(
            "--edited",
            type=Path,
            metavar="TEXT_FILE",
            help="text without mistakes, plain or gzipped, with a blank line between documents",
        )
        parser.add_argument("--every", type=positive, default=1, metavar="N", help="only every Nth document")

    def handle(self, *args: Any, **options: Any) -> None:
        figures = evaluate_hints(
            options["corrections"], options["split"], options["edited"], options["every"]
        )
        self.stdout.write(json.dumps(asdict(figures), indent=2))
