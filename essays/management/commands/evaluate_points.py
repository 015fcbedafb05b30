import json
from dataclasses import asdict
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import evaluate_points


class Command(ScoringCommand):
    help = "Measure how well answered and missing points are told apart, on the model-labelled answers."

    def handle(self, *args: Any, **options: Any) -> None:
        figures = {"train": asdict(evaluate_points("train")), "test": asdict(evaluate_points("test"))}
        self.stdout.write(json.dumps(figures, indent=2))
