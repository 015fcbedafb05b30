from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import BUILT_MEANINGS_DIR, build_meanings


class Command(ScoringCommand):
    help = "Rebuild the word levels from the CEFR-J Wordlist, and the small dictionary from WordNet 3.0."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "wordnet", type=Path, metavar="WORDNET_DIR", help="holds index.noun and data.noun"
        )
        parser.add_argument("cefrj", type=Path, metavar="CEFRJ_CSV")
        parser.add_argument("--output", type=Path, default=BUILT_MEANINGS_DIR, metavar="DIR")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, count in build_meanings(options["wordnet"], options["cefrj"], options["output"]).items():
            self.stdout.write(f"{name}: {count} words")
