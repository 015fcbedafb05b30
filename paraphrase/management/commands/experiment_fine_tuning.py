import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import add_experiment_options, populations_of, positive, run_each_model

PAIRS, SPLITS = 67, 5  # the paper had one split of this size


class Command(ScoringCommand):
    help = (
        "Fine-tunes each paraphrase model on a few pairs of a second population, and tests it on that "
        "population's other sources, before and after: the paper's tables 3 and 4."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_experiment_options(parser)
        parser.add_argument(
            "--pairs",
            type=positive,
            default=PAIRS,
            help="about how many to fine-tune on (default: %(default)s)",
        )
        parser.add_argument("--splits", type=positive, default=SPLITS, help="(default: %(default)s)")

    def handle(self, *args: Any, **options: Any) -> None:
        from scoring.lab import run_tuning, tuning_lines

        populations, seed = populations_of(options), options["seed"]
        splits = [populations.tuning_split(options["pairs"], seed + n) for n in range(options["splits"])]
        results = run_each_model(
            lambda model: run_tuning(model, populations, splits, seed), populations, options
        )
        objects = (
            json.dumps({"model": name, "splits": list(map(asdict, result))})
            for name, result in results.items()
        )
        for line in objects if options["json"] else tuning_lines(results):
            self.stdout.write(line)
