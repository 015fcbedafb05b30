"""Which of a prompt's points an essay answers, and where.

A tick needs good evidence, and so does calling a point missing. Whatever lies between is shown as not sure.
"""

from collections.abc import Sequence

from documents.words import count_words
from scoring.relevance.point_finder import points_in
from scoring.relevance.point_model import PointModel, best_sentences, load_point_model
from scoring.relevance.point_rules import settle
from scoring.relevance.results import PointResult, Prompt
from scoring.text.sentences import Sentence

RUN_ON_WORDS = 15  # with no stop: an answer can hide in the middle, so nothing is called missing


def find_points(prompt: Prompt) -> tuple[str, ...]:
    """The teacher's points if they have set any, else those in the prompt's text."""
    return points_in(prompt.text) if prompt.points is None else prompt.points


def match_points(
    points: Sequence[str],
    prompt: Prompt,
    sentences: Sequence[Sentence],
    usable: Sequence[bool],
    model: PointModel | None = None,
) -> tuple[PointResult, ...]:
    """Only a `usable` sentence can answer a point, unless the point asks for words to be copied."""
    everything = [(at, sentence.text) for at, sentence in enumerate(sentences)]
    candidates = [said for said, is_usable in zip(everything, usable, strict=True) if is_usable]
    if not points or not candidates:
        return tuple(PointResult(point, None) for point in points)
    model = model or load_point_model()
    settled = settle(points, prompt, everything, candidates)
    best = best_sentences(points, prompt, [text for _, text in candidates], model.answer_map, model.pair)
    runs_on = any(count_words(text) >= RUN_ON_WORDS and text[-1].isalnum() for _, text in candidates)

    def weighed(point: str, place: int, measures: dict[str, float]) -> PointResult:
        if model.right.log_odds(measures) >= model.answered_from:
            return PointResult(point, candidates[place][0])
        return PointResult(point, None, runs_on or model.present.log_odds(measures) >= model.missing_below)

    return tuple(settled.get(at) or weighed(point, *best[at]) for at, point in enumerate(points))
