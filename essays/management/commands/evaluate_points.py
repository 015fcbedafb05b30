import json
from dataclasses import asdict
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import evaluate_frozen_points, evaluate_points


class Command(ScoringCommand):
    help = "Measure how well answered and missing points are told apart, on the model-labelled answers."

    def handle(self, *args: Any, **options: Any) -> None:
        measured = {
            "train": evaluate_points("train"),
            "test": evaluate_points("test"),
            "frozen": evaluate_frozen_points(),
        }
        figures = {
            name: {**asdict(found), "percent": found.percentages()} for name, found in measured.items()
        }
        self.stdout.write(json.dumps(figures, indent=2))
