"""The prompts, exercises, checks and tries of a built school."""

from random import Random

from documents.words import count_words
from essays.models import Correction, Draft, Prompt, PromptAnalysis, PromptVersion, Result, Submission
from essays.prompts import ESSAY
from paraphrase.exercises import PARAPHRASE
from paraphrase.models import Attempt, AttemptResult, Exercise, Sentence, TeacherRating
from scoring.paraphrase.results import DIMENSIONS
from tests.texts import ON_TOPIC, PROMPT, TANGENT

POINTS = ["Say what you think", "Give a reason", "Give an example"]
SOURCES = [f"Owls hunt {prey} at night." for prey in ("mice", "voles", "moths", "frogs", "beetles")]
SENTENCES_AN_ESSAY = 15
CORRECTED_EVERY = 7  # pieces of work


def new_prompt(teacher, number):
    prompt = Prompt.objects.create(kind=ESSAY, owner=teacher, title=f"Pets at home {number}", summary=PROMPT)
    prompt.version = PromptVersion.objects.create(prompt=prompt, text=PROMPT)
    PromptAnalysis.objects.create(version=prompt.version, top_words=["pet"], points=POINTS, has_topic=True)
    return prompt


def new_exercise(teacher, number):
    exercise = Exercise.objects.create(kind=PARAPHRASE, owner=teacher, title=f"Night hunters {number}")
    exercise.sources = Sentence.objects.bulk_create(
        Sentence(exercise=exercise, text=text, position=n) for n, text in enumerate(SOURCES)
    )
    return exercise


def fill(works, checks, teacher):
    """Exactly that many checks and tries, and besides them a hand-in for each essay that is handed in."""
    chance, begun = Random(0), [work for work in works if work.active_at]
    each, extra = divmod(checks, len(begun))
    rows = {
        model: [] for model in (Draft, Submission, Result, Correction, Attempt, AttemptResult, TeacherRating)
    }
    for n, work in enumerate(begun):
        count = each + ((n + 1) * extra // len(begun) - n * extra // len(begun))
        write = _essay if work.assignment.item.kind == ESSAY else _practice
        for row in write(work, count, chance, teacher if n % CORRECTED_EVERY == 1 else None):
            rows[type(row)].append(row)
    for model, made in rows.items():
        model.objects.bulk_create(made, batch_size=1000)


def _essay(work, checks, chance, corrector):
    text, submission, version = "", None, work.assignment.item.version
    for n in range(checks + bool(work.handed_in_at)):
        tangents = chance.choice([0, 1, 2, 9] if n == 0 else [0, 0, 0, 0, 1])
        parts = chance.choices(ON_TOPIC, k=SENTENCES_AN_ESSAY - tangents) + [TANGENT] * tangents
        text = " ".join(parts)
        submission = Submission(
            work=work,
            version=version,
            text=text,
            word_count=sum(map(_LENGTHS.get, parts)),
            is_hand_in=n == checks,
        )
        yield submission
        yield Result(
            submission=submission,
            model_version="made-up",
            verdict="off_topic" if tangents > 2 else "drifts" if tangents else "on_topic",
            relevance=0.9 - 0.08 * tangents,
            advisories=[],
            sentences=list(_spans(parts)),
            points=[
                {"text": point, "sentence": None if chance.random() < 0.15 * (at + 1) else at}
                for at, point in enumerate(POINTS)
            ],
        )
    yield Draft(work=work, text=text, word_count=count_words(text), revision=1)
    if corrector and submission:
        yield Correction(
            submission=submission, start=0, end=len(parts[0]), sentence=parts[0], is_off_topic=False
        )


_LENGTHS = {text: count_words(text) for text in [*ON_TOPIC, TANGENT]}


def _spans(parts):
    start = 0
    for part in parts:
        relevance, label = (0.1, "off") if part == TANGENT else (0.85, "on")
        yield {"start": start, "end": start + len(part), "relevance": relevance, "label": label}
        start += len(part) + 1


def _practice(work, tries, chance, corrector):
    sources = work.assignment.item.sources
    for n in range(tries):
        attempt = Attempt(
            work=work, sentence=sources[n % len(sources)], text="After dark, owls look for food."
        )
        yield attempt
        yield AttemptResult(
            attempt=attempt,
            model_version="made-up",
            **{dimension: chance.uniform(1, 6) for dimension in DIMENSIONS},
            finding="copy",
            feedback=["Try another word for “owls”."],
            hint="Start with the time of day.",
            source_marks=[{"start": 0, "end": 4, "kind": "copied"}],
            paraphrase_marks=[{"start": 12, "end": 16, "kind": "copied"}],
            uncertainty=chance.random(),
        )
        if corrector and n == 0:
            yield TeacherRating(attempt=attempt, teacher=corrector, dimension="quality", score=5)
