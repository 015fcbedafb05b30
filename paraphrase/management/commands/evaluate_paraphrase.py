import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jobs.commands import ScoringCommand


class Command(ScoringCommand):
    help = (
        "Compares a paraphrase model's ratings with labels: support and F1 for each level, and weighted F1."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="*",
            metavar="FILE",
            help="as for train_paraphrase; only the test rows of a file that has some. "
            "By default the corpus in the package",
        )
        parser.add_argument("--model", metavar="DIR", help="a folder that train_paraphrase wrote")
        parser.add_argument(
            "--public-pairs",
            type=Path,
            metavar="DIR",
            help="also the left-out parts of its sts, paws and msrp",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object for each set")

    def handle(self, *args: Any, files: list[str], model: str | None, **options: Any) -> None:
        from scoring import load_paraphrase_model
        from scoring.lab import evaluate_files, report_lines

        reports = evaluate_files(files, load_paraphrase_model(model), options["public_pairs"])
        objects = (json.dumps({"set": name, **asdict(report)}) for name, report in reports.items())
        for line in objects if options["json"] else report_lines(reports):
            self.stdout.write(line)
