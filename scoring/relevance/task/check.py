"""Decides whether an essay answers its task."""

from collections.abc import Sequence
from math import inf

from documents.words import count_words
from scoring.relevance.results import PointResult, Prompt, TaskResult, Verdict
from scoring.relevance.task import findings
from scoring.relevance.task.model import load_answer_model
from scoring.relevance.task.names import character_left_out
from scoring.relevance.task.reading import read
from scoring.relevance.task.signs import signs_of
from scoring.relevance.topic import has_topic

MIN_WORDS = 20  # fewer show neither an answer nor the lack of one
MOST_SENTENCES = 150  # bounds the work; no kind of non-answer shows only after that
DOUBT_MARGIN = 2.0  # log-odds under `no` within which an essay does not get `yes`
ANSWER_MARGIN = 3.0  # the same for `subject_only`, which is the hardest to be sure of
LINKED_FROM = 0.3  # the cosine of essay and prompt; a story may be under it and still answer


def check_task(
    texts: Sequence[str], prompt: Prompt, verdict: Verdict, points: Sequence[PointResult] = ()
) -> TaskResult:
    """`texts` are the essay's sentences, the discounted ones too: a passage retold is partly copied."""
    if verdict == "unscorable":
        return findings.UNSCORABLE
    if verdict == "off_topic":
        return findings.does_not_answer("off_topic")
    if not has_topic(prompt):
        return findings.NO_TOPIC
    if sum(map(count_words, texts)) < MIN_WORDS:
        return findings.TOO_SHORT
    model, reading = load_answer_model(), read(texts[:MOST_SENTENCES], prompt)
    signs = signs_of(reading, model.manners)
    margins = model.margins(reading, signs)
    margin, finding = max(((margin, finding) for finding, margin in margins.items()), default=(-inf, ""))
    if margin >= 0:
        return findings.does_not_answer(finding, reading.asked.question.move)
    if name := character_left_out(prompt.text, " ".join(texts)):
        return findings.lacks_character(name)
    if missing := next((point for point in points if point.state == "missing"), None):
        return findings.lacks_point(missing.text)
    if margin >= -DOUBT_MARGIN:
        return findings.in_doubt(finding)
    is_linked = (
        signs["with_prompt_words"] >= LINKED_FROM and margins.get("subject_only", -inf) < -ANSWER_MARGIN
    )
    return findings.ANSWERS if is_linked else findings.WEAK_LINK


def withhold_ticks(points: Sequence[PointResult], task: TaskResult) -> tuple[PointResult, ...]:
    """In an essay that does not answer, what looks like the answer to a point is no proof of one."""
    return tuple(
        PointResult(point.text, None, doubtful=True)
        if task.answers == "no" and point.state == "answered"
        else point
        for point in points
    )
