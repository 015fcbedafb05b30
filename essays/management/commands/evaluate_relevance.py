from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from jobs.commands import ScoringCommand
from scoring import DEFAULT_METHOD, METHOD_NAMES, Strictness
from scoring.lab import (
    EVERY_METHOD,
    TESTS,
    as_json,
    as_text,
    evaluate_relevance,
    positive,
    read_essay_corpus,
    seed,
)


class Command(ScoringCommand):
    help = "Run prompt identification, the drift test and the swap test on a corpus of essays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, metavar="DIR", help="has prompts.csv and essays.jsonl, or is the FCE release"
        )
        parser.add_argument(
            "--method",
            action="extend",
            nargs="+",
            choices=[*METHOD_NAMES, EVERY_METHOD],
            metavar="METHOD",
            help="run prompt identification for these: %(choices)s",
        )
        parser.add_argument(
            "--test",
            action="extend",
            nargs="+",
            choices=TESTS,
            help=f"default: all three, or identification alone when --method leaves out {DEFAULT_METHOD}",
        )
        parser.add_argument("--limit", type=positive, metavar="N", help="test a random N essays")
        parser.add_argument("--strictness", choices=get_args(Strictness), default="normal")
        parser.add_argument(
            "--samples", type=positive, default=0, metavar="N", help="give each prompt N sample answers"
        )
        parser.add_argument("--seed", type=seed, default=0)
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        methods = options["method"] or [DEFAULT_METHOD]
        tests = options["test"] or (TESTS if {DEFAULT_METHOD, EVERY_METHOD} & set(methods) else TESTS[:1])
        corpus = read_essay_corpus(options["folder"])
        evaluation = evaluate_relevance(
            corpus,
            tests,
            methods,
            options["limit"],
            options["seed"],
            options["strictness"],
            options["samples"],
        )
        self.stdout.write(as_json(evaluation) if options["json"] else as_text(evaluation))
