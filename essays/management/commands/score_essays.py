import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from jobs.commands import ScoringCommand


class Command(ScoringCommand):
    help = "Scores each essay in FILE against its prompt, and prints one JSON object a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="JSON Lines, CSV or XLSX with prompt, text, and optionally id and passage"
        )
        parser.add_argument("--strictness", choices=["gentle", "normal", "strict"], default="normal")

    def handle(self, *args: Any, file: str, strictness: Any, **options: Any) -> None:
        from scoring import read_essays, score_essays

        essays = read_essays(file, strictness)
        for scored in tqdm(score_essays(essays), total=len(essays), unit="essay", file=self.stderr._out):
            line = {"id": scored.id, **asdict(scored.result), "top_words": scored.top_words}
            self.stdout.write(json.dumps(line))
