from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import TOP_WORDS_TEST_FILE, evaluate_top_words, read_wanted_words


class Command(ScoringCommand):
    help = "Count how many of a teacher's words the top words hold, on the model-written test prompts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, default=TOP_WORDS_TEST_FILE, metavar="FILE")
        parser.add_argument("--show", action="store_true", help="print each list, a teacher's words starred")

    def handle(self, *args: Any, **options: Any) -> None:
        for line in evaluate_top_words(read_wanted_words(options["file"]), options["show"]):
            self.stdout.write(line)
