"""A school with paraphrase answers from the corpus's test part, and teachers who rate them."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.adapting import stricter_on
from classroom.assigning import assign
from classroom.work import open_work
from jobs.models import Purpose
from jobs.versions import add_version
from paraphrase import exercises, rating_queue
from scoring.adapting.correction import Correction
from scoring.adapting.paraphrase_models import corrected_model
from scoring.adapting.shipped import paraphrase_version
from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_files
from scoring.paraphrase.results import DIMENSIONS

STRICTER = stricter_on("lexical", "syntactic", "quality")
UNSEEN_PAIRS = [pair for pair in read_labelled_files(CORPUS_FILES) if pair.is_test]


def some_pairs(sources, each):
    distinct = list(dict.fromkeys(pair.source for pair in UNSEEN_PAIRS))[:sources]
    return [pair for source in distinct for pair in [p for p in UNSEEN_PAIRS if p.source == source][:each]]


def answered(school, texts, uncertainties=None):
    """The pupil's attempt for each (source, answer), with a made-up result from an earlier model."""
    exercise = exercises.create_exercise(school.teacher, "Nature", [source for source, _ in texts])
    work = open_work(assign(exercise, school.group), school.pupil)
    sentences = {sentence.text: sentence for sentence in exercise.sentences.all()}
    attempts = [work.attempts.create(sentence=sentences[source], text=text) for source, text in texts]
    for attempt, uncertainty in zip(attempts, uncertainties or [0.5] * len(texts), strict=True):
        attempt.results.create(
            model_version="earlier",
            **dict.fromkeys(DIMENSIONS, 3.0),
            finding="nearly",
            feedback=["Nearly."],
            source_marks=[],
            paraphrase_marks=[],
            uncertainty=uncertainty,
        )
    return attempts


def rated(school, pairs, teachers=STRICTER):
    attempts, chance = answered(school, [(pair.source, pair.paraphrase) for pair in pairs]), random.Random(0)
    for attempt, pair in zip(attempts, pairs, strict=True):
        scores = {name: round(score) for name, score in teachers(pair.ratings, chance).items()}
        rating_queue.rate_blind(attempt, school.teacher, scores)
    return attempts


def correction_version(base=None, **cuts):
    with TemporaryDirectory() as folder:
        new = corrected_model(Correction(cuts), base or paraphrase_version(), None, Path(folder))
        return add_version(Purpose.PARAPHRASE, new.name, new.kind, new.paths, new.base)
