"""Judges one essay against its prompt."""

from collections.abc import Sequence

from documents.words import count_words, words
from scoring.limits import MAX_ESSAY_CHARS
from scoring.relevance.advisories import Screening, screen_essay
from scoring.relevance.judge.judgement import judge
from scoring.relevance.judge.models import Models, load_models
from scoring.relevance.points import find_points, match_points
from scoring.relevance.results import Advisory, EssayResult, Label, Prompt, SentenceResult
from scoring.relevance.topic import has_topic
from scoring.text.sentences import Sentence, split_sentences

DECIMALS = 4

Mark = tuple[float, Label]  # a sentence's relevance and label


def analyse_essay(text: str, prompt: Prompt, models: Models | None = None) -> EssayResult:
    """Accepts any text, and is safe to call from several threads.

    Discounted sentences (copied, stuffed, repeated, unreadable) are taken out before the rest is
    judged, so they can neither raise the relevance nor save the verdict.
    """
    models = models or load_models()
    if len(text) > MAX_ESSAY_CHARS:
        return _unscorable(("too_long",), [], models)
    sentences = split_sentences(text)
    if not sentences:
        return _unscorable(("empty",), [], models)
    screening = screen_essay(sentences, prompt)
    vague: tuple[Advisory, ...] = () if has_topic(prompt) else ("vague_prompt",)
    advisories = screening.advisories + vague
    counted = [at for at in range(len(sentences)) if at not in screening.discounted]
    own = [sentences[at] for at in counted]
    if not screening.scorable:
        return _unscorable(advisories, sentences, models)
    if screening.discounted and not (own and screen_essay(own, prompt).scorable):
        reasons: tuple[Advisory, ...] = screening.advisories or ("too_short",)
        return _unscorable(reasons + vague, sentences, models)

    judgement = judge([sentence.text for sentence in own], prompt, models)
    marks = dict(zip(counted, zip(judgement.relevance.tolist(), judgement.labels, strict=True), strict=True))
    lengths = [count_words(sentence.text) for sentence in sentences]
    relevance = sum(lengths[at] * marks[at][0] for at in counted) / sum(lengths)
    usable = [at in marks and marks[at][1] != "off" for at in range(len(sentences))]
    if screening.discounted:
        marks |= _discounted_marks(sentences, screening, marks, prompt, models)
    results = tuple(
        SentenceResult(found.start, found.end, found.text, round(marks[at][0], DECIMALS), marks[at][1])
        for at, found in enumerate(sentences)
    )
    points = match_points(find_points(prompt), prompt, sentences, usable)
    return EssayResult(
        judgement.verdict, round(relevance, DECIMALS), advisories, results, points, models.version
    )


def _discounted_marks(
    sentences: Sequence[Sentence],
    screening: Screening,
    marks: dict[int, Mark],
    prompt: Prompt,
    models: Models,
) -> dict[int, Mark]:
    """For showing only. A repeat takes its original's mark; no other discounted sentence is `off`."""
    originals = {tuple(words(sentences[at].text)): mark for at, mark in marks.items()}
    whole = judge([sentence.text for sentence in sentences], prompt, models)
    is_honest = set(screening.advisories) <= {"too_short"}  # a title, say, or a quoted line

    def mark_of(at: int) -> Mark:
        return float(whole.relevance[at]), "on" if is_honest and whole.labels[at] == "on" else "unsure"

    return {at: originals.get(tuple(words(sentences[at].text))) or mark_of(at) for at in screening.discounted}


def _unscorable(
    advisories: tuple[Advisory, ...], sentences: Sequence[Sentence], models: Models
) -> EssayResult:
    results = tuple(SentenceResult(found.start, found.end, found.text, 0.0, "unsure") for found in sentences)
    return EssayResult("unscorable", 0.0, advisories, results, (), models.version)
