from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import (
    CONCERN_TEST_FILE,
    SHIPPED_CONCERN_MODEL,
    evaluate_concern_essays,
    evaluate_concern_pieces,
    load_concern_model,
    positive,
    read_concern_pieces,
    read_essay_corpus,
)


class Command(ScoringCommand):
    help = (
        "Measure concerns: on the model-labelled test pieces, or as false alarms on corpora of real essays."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpora", nargs="*", type=Path, metavar="CORPUS_DIR")
        parser.add_argument("--pieces", type=Path, default=CONCERN_TEST_FILE, metavar="FILE")
        parser.add_argument("--limit", type=positive, help="essays from each corpus")
        parser.add_argument("--show", action="store_true", help="print the sentences raised in a corpus")
        parser.add_argument(
            "--model", type=Path, default=SHIPPED_CONCERN_MODEL, metavar="DIR", help="from train_concerns"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        model = load_concern_model(options["model"])
        reports = [
            evaluate_concern_essays(read_essay_corpus(folder), options["limit"], model, options["show"])
            for folder in options["corpora"]
        ]
        for report in reports or [evaluate_concern_pieces(read_concern_pieces(options["pieces"]), model)]:
            for line in report:
                self.stdout.write(line)
