from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from jobs.commands import ScoringCommand
from scoring.lab import (
    CONTRASTS_FILE,
    CORPUS_FILES,
    PARAPHRASE_KINDS,
    add_training_options,
    network_settings,
    read_labelled_files,
)

ONLY_FOR = {
    "paper_features": ("extra-trees",),
    "encoder": ("bert",),
    "epochs": ("siamese", "bert"),
    "pretrain": ("siamese", "bert"),
}


class Command(ScoringCommand):
    help = "Fits a paraphrase model to labelled pairs. Rows whose split is `test` are left out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="*",
            metavar="FILE",
            help="source, paraphrase, and semantic, lexical, syntactic, quality (1-6), or is_paraphrase, "
            "or similarity_0_5; by default the corpus in the package",
        )
        parser.add_argument("--model", choices=list(PARAPHRASE_KINDS), default="extra-trees")
        parser.add_argument("--output", type=Path, required=True, metavar="DIR")
        parser.add_argument(
            "--public-pairs",
            type=Path,
            metavar="DIR",
            help="also fit on the training parts of its sts and paws; a network trains on them first",
        )
        parser.add_argument("--paper-features", action="store_true", help="use the paper's features alone")
        add_training_options(parser)

    def handle(self, *args: Any, files: list[str], model: str, output: Path, **options: Any) -> None:
        for name, kinds in ONLY_FOR.items():
            if options[name] and model not in kinds:
                raise CommandError(f"--{name.replace('_', '-')} is for --model {' or '.join(kinds)}.")

        from scoring import load_paraphrase_model
        from scoring.lab import evaluate_pairs, read_public_pairs, report_lines, train_network, train_trees

        pairs = read_labelled_files(files or (*CORPUS_FILES, CONTRASTS_FILE))
        public = read_public_pairs(options["public_pairs"]).train if options["public_pairs"] else []
        if model == "extra-trees":
            reports = train_trees(
                pairs + public, output, paper_only=options["paper_features"], seed=options["seed"]
            )
        else:
            first = public + read_labelled_files(options["pretrain"])
            validation = train_network(pairs, output, network_settings(model, options), first)
            title = "validation sources, which chose the epoch"
            reports = {title: evaluate_pairs(validation, load_paraphrase_model(output))} if validation else {}
        for line in report_lines(reports):
            self.stdout.write(line)
        self.stderr.write(f"Wrote the model to {output}.", style_func=str)
