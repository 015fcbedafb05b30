import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from jobs.commands import ScoringCommand
from scoring import EssayResult


class Command(ScoringCommand):
    help = "Scores each essay in FILE against its prompt, and prints one JSON object a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="JSON Lines, CSV or XLSX with prompt, text, and optionally id and passage"
        )
        parser.add_argument("--strictness", choices=["gentle", "normal", "strict"], default="normal")
        parser.add_argument("--no-hints", action="store_true", help="skip spelling, punctuation and grammar")
        parser.add_argument("--spelling", choices=["any", "british", "american"], default="any")

    def handle(
        self,
        *args: Any,
        file: str,
        strictness: Any,
        no_hints: bool = False,
        spelling: Any = "any",
        **options: Any,
    ) -> None:
        from scoring import hints_for_essay, in_order, read_essays, score_essay

        essays = read_essays(file, strictness)

        def line_for(essay: Any) -> str:
            scored = score_essay(essay)
            line = {"id": scored.id, **_described(scored.result), "top_words": scored.top_words}
            if not no_hints:
                hints = hints_for_essay(essay.text, essay.prompt, spelling=spelling)
                line["hints"] = list(map(asdict, hints))
            return json.dumps(line)

        for line in tqdm(in_order(line_for, essays), total=len(essays), unit="essay", file=self.stderr._out):
            self.stdout.write(line)


def _described(result: EssayResult) -> dict[str, Any]:
    points = [{"text": one.text, "sentence": one.sentence, "state": one.state} for one in result.points]
    return asdict(result) | {"points": points, "answers_task": result.answers_task}
