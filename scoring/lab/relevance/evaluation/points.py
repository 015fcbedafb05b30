"""Measures `match_points` on model-labelled answers, whole and with one point's sentences left out."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scoring.errors import BadInput
from scoring.lab.relevance.labelled_answers import FROZEN_DIR, Answer, read_answers
from scoring.lab.relevance.pieces import Split, read_pieces, split_of
from scoring.relevance.point_model import PointModel
from scoring.relevance.points import match_points
from scoring.relevance.results import Prompt
from scoring.text.sentences import Sentence, split_sentences

LABELS_FILE = Path(__file__).parents[1] / "data" / "answered_points.toml"


@dataclass(frozen=True)
class LabelledAnswer:
    prompt: Prompt
    sentences: list[Sentence]
    on_topic: list[bool]
    answering: dict[str, set[int]]  # the sentences that answer each point

    def without(self, point: str) -> "LabelledAnswer":
        kept = [at for at in range(len(self.sentences)) if at not in self.answering[point]]
        return LabelledAnswer(
            self.prompt,
            [self.sentences[at] for at in kept],
            [self.on_topic[at] for at in kept],
            {text: {kept.index(at) for at in found if at in kept} for text, found in self.answering.items()},
        )


@dataclass(frozen=True)
class PointFigures:
    points: int
    wrongly_missing: int
    right_sentence: int  # of `ticked`
    missing_noticed: int  # of `points`, each tried with the sentences that answer it taken out
    ticked: int = 0
    ticked_when_removed: int = 0

    def percentages(self) -> dict[str, float]:
        shares = {
            "answered points ticked": (self.ticked, self.points),
            "ticks on a sentence that answers": (self.right_sentence, self.ticked),
            "answered points called missing": (self.wrongly_missing, self.points),
            "removed answers not ticked": (self.points - self.ticked_when_removed, self.points),
            "removed answers called missing": (self.missing_noticed, self.points),
            "ticks right, if half of all answers are removed": (
                self.right_sentence,
                self.ticked + self.ticked_when_removed,
            ),
        }
        return {name: round(100 * part / max(whole, 1), 1) for name, (part, whole) in shares.items()}


def read_labelled_answers(split: Split) -> list[LabelledAnswer]:
    pieces = defaultdict(list)
    for piece in read_pieces(split):
        pieces[piece.prompt_id].append(piece)
    answers = []
    for entry in tomllib.loads(LABELS_FILE.read_text(encoding="utf-8"))["answer"]:
        if split_of(entry["prompt"]) == split:
            piece = pieces[entry["prompt"]][entry["piece"]]
            sentences = split_sentences(piece.text)
            answering = {
                point: {
                    at for at, sentence in enumerate(sentences) if sentence.text.startswith(tuple(openings))
                }
                for point, openings in entry["points"].items()
            }
            if not all(answering.values()):
                raise BadInput(
                    f"A label for {entry['prompt']} in {LABELS_FILE} names no sentence. Correct it."
                )
            on_topic = [not piece.is_off(sentence.start, sentence.end) for sentence in sentences]
            answers.append(LabelledAnswer(piece.prompt, sentences, on_topic, answering))
    return answers


def by_sentence(answer: Answer) -> LabelledAnswer:
    sentences, points = split_sentences(answer.text), answer.prompt.points or ()
    answering: dict[str, set[int]] = {point: set() for point in points}
    for point, (start, end) in answer.answering:
        inside = (at for at, found in enumerate(sentences) if start <= (found.start + found.end) / 2 < end)
        answering[points[point]].update(inside)
    return LabelledAnswer(answer.prompt, sentences, [True] * len(sentences), answering)


def evaluate_points(split: Split) -> PointFigures:
    """On the labelled pieces. The shipped model saw both splits, so this only guards against a break."""
    return measure_points((answer, None) for answer in read_labelled_answers(split))


def evaluate_frozen_points() -> PointFigures:
    return measure_points(
        (by_sentence(answer), None) for answer in read_answers([FROZEN_DIR / "points.toml"])
    )


def measure_points(cases: Iterable[tuple[LabelledAnswer, PointModel | None]]) -> PointFigures:
    counts: Counter[str] = Counter()
    for answer, model in cases:
        points: Sequence[str] = list(answer.answering)
        whole = match_points(points, answer.prompt, answer.sentences, answer.on_topic, model)
        for at, found in enumerate(whole):
            rest = answer.without(found.text)
            removed = match_points(points, rest.prompt, rest.sentences, rest.on_topic, model)[at]
            counts.update(
                points=1,
                wrongly_missing=int(found.state == "missing"),
                right_sentence=int(found.sentence in answer.answering[found.text]),
                missing_noticed=int(removed.state == "missing"),
                ticked=int(found.state == "answered"),
                ticked_when_removed=int(removed.state == "answered"),
            )
    return PointFigures(**counts)
