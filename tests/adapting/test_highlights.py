import numpy as np
import pytest

from classroom import marking
from classroom.assigning import assign
from classroom.work import open_work
from dashboard.models import Adaptation
from essays import prompts, submissions, teacher_labels
from essays.feedback import feedback_for
from essays.models import Correction
from jobs.runner import run_due_jobs
from scoring.lab.adapting.highlights import MAX_FALSE_FLAGS, ROW, fit_and_measure
from scoring.lab.relevance.pieces import read_pieces
from tests.actions import write
from tests.texts import DRIFTING_ESSAY

TANGENT_AT = 3


def handed_in(work, text):
    write(work, text)
    submission = submissions.hand_in(work)
    run_due_jobs()
    return submission


def sentences(is_off, *, is_marked=True):
    """Forty essays of ten sentences, labelled by `is_off(margins, random numbers)`."""
    chance, rows = np.random.default_rng(0), np.zeros(400, ROW)
    rows["essay"], rows["margin"] = np.arange(400) // 10, chance.normal(-1.5, 2, 400)
    rows["is_off"], rows["is_marked"] = is_off(rows["margin"], chance.random(400)), is_marked
    return rows


@pytest.mark.parametrize("teachers_caution", [-1, 1])
def test_the_threshold_goes_where_teachers_put_it(teachers_caution):
    caution, report = fit_and_measure(sentences(lambda margins, _: margins >= teachers_caution), 0)
    assert caution == pytest.approx(teachers_caution, abs=0.2)
    assert report.is_recommended


def test_corrections_at_random_are_not_followed():
    _, report = fit_and_measure(sentences(lambda margins, lots: (margins >= 0) != (lots < 0.1)), 0)
    assert not report.is_recommended


def test_catching_more_never_buys_many_false_flags():
    rows = sentences(lambda margins, lots: (margins >= 0) | (margins >= -1.5) & (lots < 0.8))
    caution, _ = fit_and_measure(rows, 0)
    assert caution < 0
    assert (rows["margin"][~rows["is_off"]] >= caution).mean() <= MAX_FALSE_FLAGS


def test_dismissals_in_unmarked_essays_cannot_outvote_what_was_left_standing():
    marked = sentences(lambda margins, _: margins >= 0)
    dismissed = sentences(lambda margins, _: margins > 99, is_marked=False)
    dismissed["margin"] = np.linspace(0, 2, len(dismissed)) * 7 % 2
    caution, report = fit_and_measure(np.concatenate([marked, dismissed]), 0)
    assert abs(caution) < 0.3 and report.examples == len(marked)


def test_only_what_a_marking_teacher_saw_counts_as_accepted(school):
    submission = handed_in(school.work, DRIFTING_ESSAY)
    assert teacher_labels.read_essays() == []
    submissions.correct_highlight(submission, 0, school.teacher, is_off_topic=True)
    (essay,) = teacher_labels.read_essays()
    assert (list(essay.corrected.values()), essay.accepted, essay.is_marked) == ([True], {}, False)

    marking.set_mark(school.work, "", "Good.")
    first = submission.results.get()
    unflagged = [sentence | {"label": "on"} for sentence in first.sentences]
    lists = {"sentences": unflagged, "advisories": [], "points": []}
    submission.results.create(model_version="later", verdict="on_topic", relevance=1, **lists)
    (essay,) = teacher_labels.read_essays()
    assert list(essay.accepted.values())[TANGENT_AT] and essay.is_marked
    assert teacher_labels.counts() == (1, 1)


def test_teachers_who_dismiss_the_weaker_highlights_get_fewer(school, press, monkeypatch):
    monkeypatch.setattr("scoring.hints_for_essay", lambda *_, **__: ())  # slow, and they play no part
    assert "20 more marked essays and 15 more dismissed" in press("adapt_model", purpose="highlights")
    made = []
    for piece in [one for one in read_pieces("test") if one.tangents][:60]:
        prompt = prompts.create_prompt(school.teacher, "Essay", text=piece.prompt.text, strictness="strict")
        work = open_work(assign(prompt, school.group), school.pupil)
        made.append(submission := handed_in(work, piece.text))
        feedback = feedback_for(submission)
        for sentence in feedback.highlights:
            if sentence.relevance > 0.2 and feedback.verdict != "off_topic":
                submissions.correct_highlight(submission, sentence.index, school.teacher, is_off_topic=False)
        marking.set_mark(work, "", "Read.")

    def flags():
        return sum(one.model_label == "off" for each in made for one in feedback_for(each).sentences)

    before, corrections = flags(), Correction.objects.count()
    press("adapt_model", purpose="highlights")
    run_due_jobs()
    assert "Activate the new model" in press.page()
    version = Adaptation.objects.get().version
    press("activate_model", version)
    assert flags() == before
    press("rescore_results", purpose="highlights")
    run_due_jobs()
    assert flags() <= before - corrections / 2
    assert Correction.objects.count() == corrections
    old, new = made[0].results.order_by("id")
    assert (new.model_version, new.relevance) == (version.name, old.relevance)
