from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import LEXICON_FILE, build_word_lists


class Command(ScoringCommand):
    help = "Rebuild the English lexicon and the lists of rare words and common foreign words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--output", type=Path, default=LEXICON_FILE.parent, metavar="DIR")

    def handle(self, *args: Any, **options: Any) -> None:
        build_word_lists(options["output"])
        self.stderr.write(f"Wrote the word lists to {options['output']}", style_func=str)
