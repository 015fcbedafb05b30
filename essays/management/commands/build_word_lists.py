from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import HINT_DATA, LEXICON_FILE, build_dictionary, build_word_lists, count_pairs


class Command(ScoringCommand):
    help = (
        "Rebuild the English lexicon and the lists of rare words and common foreign words; "
        "or, given their sources, the hints' dictionary and word pairs."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--output", type=Path, metavar="DIR", help="default: over the shipped files")
        parser.add_argument("--scowl", type=Path, metavar="DIR", help="SCOWL's lists, for the dictionary")
        parser.add_argument(
            "--corpora", type=Path, metavar="DIR", help="wikipedia.txt.gz and masc.txt.gz, for the word pairs"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        is_for_hints = options["scowl"] or options["corpora"]
        folder = options["output"] or (HINT_DATA if is_for_hints else LEXICON_FILE.parent)
        folder.mkdir(parents=True, exist_ok=True)
        if options["scowl"]:
            build_dictionary(options["scowl"], folder)
        if options["corpora"]:
            count_pairs(options["corpora"], folder)
        if not is_for_hints:
            build_word_lists(folder)
        self.stderr.write(f"Wrote the word lists to {folder}", style_func=str)
