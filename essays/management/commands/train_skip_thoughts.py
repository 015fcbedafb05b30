from argparse import ArgumentParser
from statistics import fmean
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import (
    add_corpus_options,
    check_shares,
    ensure_torch,
    positive,
    read_corpus,
    skip_thoughts_path,
)

STEPS = 1_600  # with HIDDEN, what two cores finish well inside 20 minutes
HIDDEN = 192


class Command(ScoringCommand):
    help = "Train the skip-thoughts method on running text, and keep its weights in the model cache."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_corpus_options(parser)
        parser.add_argument("--steps", type=positive, default=STEPS, help="batches (default: %(default)s)")
        parser.add_argument("--hidden", type=positive, default=HIDDEN, help="GRU size (default: %(default)s)")

    def handle(self, *args: Any, **options: Any) -> None:
        check_shares(options["shares"], len(options["files"]))
        ensure_torch()

        from scoring.lab import SKIP_THOUGHTS_BATCH_SIZE, train_skip_thoughts

        corpus = read_corpus(options["files"], most_sentences=options["steps"] * SKIP_THOUGHTS_BATCH_SIZE)
        trained = train_skip_thoughts(
            corpus, options["steps"], options["hidden"], options["shares"], options["seed"]
        )
        trained.weights.save(skip_thoughts_path())
        tenth = max(len(trained.losses) // 10, 1)
        first, last = fmean(trained.losses[:tenth]), fmean(trained.losses[-tenth:])
        self.stdout.write(f"Loss a word: {first:.2f} in the first tenth of training, {last:.2f} in the last.")
        self.stdout.write(f"Wrote {skip_thoughts_path()}")
