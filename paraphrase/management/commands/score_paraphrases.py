import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from jobs.commands import ScoringCommand


class Command(ScoringCommand):
    help = "Rates each paraphrase in FILE against its source, and prints one JSON object a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="JSON Lines, CSV or XLSX with source, paraphrase, and optionally id and kept_terms"
        )
        parser.add_argument("--model", metavar="DIR", help="a folder that train_paraphrase wrote")

    def handle(self, *args: Any, file: str, model: str | None, **options: Any) -> None:
        from scoring import load_paraphrase_model, rate_attempts, read_attempts

        attempts = read_attempts(file)
        results = tqdm(
            rate_attempts(attempts, load_paraphrase_model(model)), total=len(attempts), unit="pair"
        )
        for result, attempt in zip(results, attempts, strict=True):
            self.stdout.write(json.dumps({"id": attempt.id, **asdict(result)}))
