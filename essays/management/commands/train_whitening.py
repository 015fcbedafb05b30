from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import PIECES_DIR, SHIPPED_WHITENING, fit_whitening, read_pieces


class Command(ScoringCommand):
    help = "Rebuild the encoder method's whitening from the training pieces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("pieces", nargs="?", type=Path, default=PIECES_DIR, metavar="PIECES_DIR")
        parser.add_argument("--output", type=Path, default=SHIPPED_WHITENING, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        pieces = read_pieces("train", options["pieces"])
        sentences = [sentence.text for piece in pieces for sentence, _ in piece.labelled_sentences()]
        fit_whitening(sentences).save(options["output"])
        self.stdout.write(f"Wrote {options['output']} from {len(sentences):,} sentences.")
