import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from jobs.commands import ScoringCommand
from scoring.lab import add_experiment_options, populations_of, run_each_model


class Command(ScoringCommand):
    help = (
        "Trains each paraphrase model on one population and tests it on another: the paper's tables 1 and 2."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_experiment_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from scoring.lab import run_transfer, transfer_lines

        populations = populations_of(options)
        results = run_each_model(lambda model: run_transfer(model, populations), populations, options)
        objects = (json.dumps({"model": name, **asdict(result)}) for name, result in results.items())
        for line in objects if options["json"] else transfer_lines(results):
            self.stdout.write(line)
