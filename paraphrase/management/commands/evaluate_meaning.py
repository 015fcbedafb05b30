from argparse import ArgumentParser
from typing import Any

from jobs.commands import ScoringCommand


class Command(ScoringCommand):
    help = "Counts the feedback on the frozen attempts that change one thing, and on good and broken ones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", metavar="DIR", help="a folder that train_paraphrase wrote")

    def handle(self, *args: Any, model: str | None, **options: Any) -> None:
        from scoring import load_paraphrase_model
        from scoring.lab import count_lines, evaluate_minimal_changes

        for line in count_lines(evaluate_minimal_changes(load_paraphrase_model(model))):
            self.stdout.write(line)
