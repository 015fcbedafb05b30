from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand


class Command(ScoringCommand):
    help = "Fits the check on whether a paraphrase keeps the meaning, and which words change it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--public-pairs",
            type=Path,
            required=True,
            metavar="DIR",
            help="holds sts.csv, paws.csv and msrp.csv",
        )
        parser.add_argument("--output", type=Path, required=True, metavar="DIR")

    def handle(self, *args: Any, public_pairs: Path, output: Path, **options: Any) -> None:
        from scoring.lab import read_public_pairs, train_meaning_check

        version = train_meaning_check(read_public_pairs(public_pairs).train, output)
        self.stderr.write(f"Wrote {version} to {output}.", style_func=str)
