from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from jobs.commands import ScoringCommand
from scoring.lab import (
    WORD_WEIGHTS_EPOCHS,
    WORD_WEIGHTS_SETTING,
    add_corpus_options,
    check_shares,
    describe_weights,
    positive,
    read_corpus,
    train_word_table,
)


class Command(ScoringCommand):
    help = "Learn each word's IDF and weight from running text, as Rei & Cummins 2016 do."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_corpus_options(parser)
        parser.add_argument("--output", type=Path, default=Path("word_weights.npz"), metavar="FILE")
        parser.add_argument("--epochs", type=positive, default=WORD_WEIGHTS_EPOCHS)

    def handle(self, *args: Any, **options: Any) -> None:
        output = options["output"].resolve()
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"Cannot write {output}. Name a file in a folder that exists.")
        check_shares(options["shares"], len(options["files"]))
        corpus = read_corpus(options["files"])
        table = train_word_table(corpus, options["shares"], options["epochs"], options["seed"])
        table.save(output)
        self.stdout.write(f"Learned {len(table.words):,} words from {len(corpus):,} sentences.")
        self.stdout.write(describe_weights(table))
        self.stdout.write(f"To use them, set {WORD_WEIGHTS_SETTING}={output}")
