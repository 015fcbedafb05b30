"""Judges one essay against its prompt."""

from collections.abc import Sequence
from dataclasses import replace

from documents.words import count_words, words
from scoring.concerns.finder import Concerns, find_concerns
from scoring.limits import MAX_ESSAY_CHARS
from scoring.relevance.advisories import screen_essay
from scoring.relevance.judge.judgement import judge
from scoring.relevance.judge.models import Models, load_models
from scoring.relevance.own_writing import OwnWriting, own_writing
from scoring.relevance.points import find_points, match_points
from scoring.relevance.results import (
    Advisory,
    EssayResult,
    Label,
    PointResult,
    Prompt,
    SentenceResult,
    TaskResult,
    Verdict,
)
from scoring.relevance.task.check import check_task, withhold_ticks
from scoring.relevance.task.findings import UNSCORABLE
from scoring.relevance.topic import has_topic
from scoring.text.sentences import Sentence, split_sentences
from scoring.text.starters import without_starters

DECIMALS = 4

Mark = tuple[float, Label]  # a sentence's relevance and label


def analyse_essay(text: str, prompt: Prompt, models: Models | None = None) -> EssayResult:
    """Accepts any text, and is safe to call from several threads.

    Discounted sentences (copied, stuffed, repeated, unreadable) are taken out before the rest is
    judged, so they can neither raise the relevance nor save the verdict.
    """
    sentences = split_sentences(text) if len(text) <= MAX_ESSAY_CHARS else []
    found = find_concerns(text, prompt)
    result = _analysed(text, sentences, prompt, found, models or load_models())
    return replace(result, concerns=found.concerns, sheltered=found.sheltered)


def read_beginning(text: str, prompt: Prompt, models: Models | None = None) -> None:
    """Takes those steps that a longer text will share, for the sake of their notes."""
    found = find_concerns(text, prompt)
    _analysed(text, split_sentences(text), prompt, found, models or load_models(), is_whole=False)


def _analysed(
    text: str,
    sentences: Sequence[Sentence],
    prompt: Prompt,
    concerns: Concerns,
    models: Models,
    *,
    is_whole: bool = True,
) -> EssayResult:
    if not sentences:
        return _unscorable(("too_long" if len(text) > MAX_ESSAY_CHARS else "empty",), [], models)
    own = own_writing(text, sentences, prompt, concerns)
    screening, counted = own.screening, own.counted
    vague: tuple[Advisory, ...] = () if has_topic(prompt) else ("vague_prompt",)
    advisories = screening.advisories + vague
    if not screening.scorable:
        return _unscorable(advisories, sentences, models)
    has_discounted = len(counted) < len(sentences)
    if has_discounted and not (counted and screen_essay([sentences[at] for at in counted], prompt).scorable):
        reason: tuple[Advisory, ...] = (
            ("too_short",) if set(screening.advisories) <= {"no_full_stops"} else ()
        )
        return _unscorable(reason + advisories, sentences, models)

    judgement = own.judgement(models)
    marks = dict(zip(counted, zip(judgement.relevance.tolist(), judgement.labels, strict=True), strict=True))
    lengths = [count_words(sentence.text) for sentence in sentences]
    relevance = sum(lengths[at] * marks[at][0] for at in counted) / sum(lengths)
    usable = [
        at in marks and marks[at][1] != "off" and at not in own.sheltered for at in range(len(sentences))
    ]
    if has_discounted:
        marks |= _discounted_marks(own, marks, models)
    results = tuple(
        SentenceResult(found.start, found.end, found.text, round(marks[at][0], DECIMALS), marks[at][1])
        for at, found in enumerate(sentences)
    )
    points = match_points(find_points(prompt), prompt, sentences, usable)
    task = _task(own, judgement.verdict, points) if is_whole else TaskResult()
    points = withhold_ticks(points, task)
    return EssayResult(
        judgement.verdict, round(relevance, DECIMALS), advisories, results, points, models.version, task
    )


def _task(own: OwnWriting, verdict: Verdict, points: Sequence[PointResult]) -> TaskResult:
    prompt = own.prompt
    said = [
        found.text for found, place in zip(own.sentences, own.places(), strict=True) if not place.is_spared
    ]
    task = check_task(said, prompt, verdict, points)
    if task.answers != "yes" and (added := without_starters(said, prompt.starters)) != list(said):
        # The teacher's frames are stock phrases, so the kinder of the two readings stands.
        again = check_task(added, prompt, verdict, points)
        task = task if again.answers == "no" else again
    if own.sheltered and task.answers == "no":
        task = TaskResult()  # a child who tells of harm is never told to start again
    return task


def _discounted_marks(own: OwnWriting, marks: dict[int, Mark], models: Models) -> dict[int, Mark]:
    """For showing only. A repeat takes its original's mark; no other discounted sentence is `off`."""
    texts, places = [sentence.text for sentence in own.sentences], own.places()
    originals = {tuple(words(texts[at])): mark for at, mark in marks.items()}
    whole = judge(texts, own.prompt, models, places, is_quick=True)
    is_honest = set(own.screening.advisories) <= {"too_short", "no_full_stops"}  # a title, or a quoted line

    def mark_of(at: int) -> Mark:
        if not places[at].is_spared and (original := originals.get(tuple(words(texts[at])))):
            return original
        return float(whole.relevance[at]), "on" if is_honest and whole.labels[at] == "on" else "unsure"

    return {at: mark_of(at) for at in range(len(texts)) if at not in marks}


def _unscorable(
    advisories: tuple[Advisory, ...], sentences: Sequence[Sentence], models: Models
) -> EssayResult:
    results = tuple(SentenceResult(found.start, found.end, found.text, 0.0, "unsure") for found in sentences)
    return EssayResult("unscorable", 0.0, advisories, results, (), models.version, UNSCORABLE)
