from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand
from scoring.paraphrase.labelled import CORPUS_FILES, read_labelled_files
from scoring.paraphrase.model import KINDS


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
        parser.add_argument("--model", choices=list(KINDS), default="extra-trees")
        parser.add_argument("--output", type=Path, required=True, metavar="DIR")
        parser.add_argument(
            "--public-pairs",
            type=Path,
            metavar="DIR",
            help="also fit on the training parts of its sts and paws",
        )
        parser.add_argument("--paper-features", action="store_true", help="use the paper's features alone")
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *args: Any, files: list[str], output: Path, **options: Any) -> None:
        from scoring.paraphrase.evaluation.report import report_lines
        from scoring.paraphrase.public_pairs import read_public_pairs
        from scoring.paraphrase.training.run import train

        pairs = read_labelled_files(files or CORPUS_FILES)
        if options["public_pairs"]:
            pairs += read_public_pairs(options["public_pairs"]).train
        reports = train(pairs, output, paper_only=options["paper_features"], seed=options["seed"])
        for line in report_lines(reports):
            self.stdout.write(line)
        self.stderr.write(f"Wrote the model to {output}.", style_func=str)
