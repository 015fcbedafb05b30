"""The essay jobs. Model libraries are imported inside them, so only a worker loads those."""

from dataclasses import asdict, astuple, replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from django.db.models import QuerySet
from django.utils import timezone

from accounts.school import current_school
from classroom import concerns
from classroom import work as works
from classroom.models import Work
from essays import reading_notes
from essays.finished import finished_part, has_finished_more
from essays.models import Draft, HintList, Plan, PromptAnalysis, PromptVersion, Submission, Trial
from essays.models.prompts import version_for
from essays.queueing import enqueue_for, hints_priority
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Priority, Purpose
from jobs.queue import enqueue_soon
from jobs.results import add_result
from jobs.serving import Served
from scoring import MAX_ESSAY_CHARS, EssayResult, Notebook, Prompt, Spelling, Stretch

if TYPE_CHECKING:
    from scoring import Judge

READ_DRAFT_AFTER = timedelta(seconds=30)  # so that a class's typing makes few jobs
WIPED_WITHIN = timedelta(minutes=10)
MOST_READ_VERSIONS = 5


def _load(folder: Path | None) -> "Judge":
    from scoring import load_judge_version

    return load_judge_version(folder)


SERVED = Served(Purpose.HIGHLIGHTS, _load)


def _analyse_prompt(version_id: int, _progress: ReportProgress) -> Save:
    from scoring import analyse_prompt, has_topic

    prompt = PromptVersion.objects.get(pk=version_id).for_scoring()
    # Without the teacher's words, so that pinning one does not reshuffle the rest.
    found = analyse_prompt(replace(prompt, words=(), points=None))
    fields = {"top_words": found.top_words, "points": found.points, "has_topic": has_topic(prompt)}
    return lambda: PromptAnalysis.objects.update_or_create(version_id=version_id, defaults=fields)


def _score_submission(submission_id: int, progress: ReportProgress, *, is_first_time: bool = True) -> Save:
    submission = Submission.objects.select_related("version", "work").filter(pk=submission_id).first()
    if submission is None:  # erased while it waited to be rescored
        return lambda: None
    with reading_notes.in_use(submission.work_id, progress) as notebook:
        fields, worrying = _topic(submission.text, submission.version, notebook)

    def save() -> None:
        add_result(submission.results, fields)
        if is_first_time:
            reading_notes.keep(submission.work_id, notebook)
            concerns.note(submission.work, submission.text, [Stretch(*span) for span in worrying])
            enqueue_for(FIND_HINTS.name, submission, hints_priority(submission))

    return save


def _find_hints(submission_id: int, progress: ReportProgress) -> Save:
    from scoring import hints_version

    submission = Submission.objects.select_related("version__analysis").filter(pk=submission_id).first()
    if submission is None:
        return lambda: None
    with reading_notes.in_use(submission.work_id, progress) as notebook:
        hints = _hints(submission.text, submission.version, notebook)
    fields = {"model_version": hints_version(), "hints": hints}

    def save() -> None:
        HintList.objects.get_or_create(submission=submission, defaults=fields)
        if submission.is_hand_in:
            reading_notes.forget(submission.work_id)
        else:
            reading_notes.keep(submission.work_id, notebook)

    return save


def _topic(text: str, version: PromptVersion, notebook: Notebook) -> Any:
    """The fields of a `Result`, and the offsets of what may tell of harm."""
    from scoring import analyse_essay

    prompt, judge = version.for_scoring(), SERVED.model()

    def analyse() -> Any:
        result = analyse_essay(text, prompt, judge)
        return _result_fields(result), list(map(astuple, result.concerns))

    return notebook.recall(("topic", text, prompt, judge.version), analyse)


def _hints(text: str, version: PromptVersion, notebook: Notebook) -> Any:
    from scoring import hints_for_essay

    prompt = replace(version.for_scoring(), words=tuple(version.top_words))
    spelling = cast(Spelling, current_school().spelling)
    return notebook.recall(
        ("hints", text, prompt, spelling),
        lambda: list(map(asdict, hints_for_essay(text, prompt, spelling=spelling))),
    )


def _read_ahead(work_id: int, progress: ReportProgress) -> Save:
    """Reads the finished sentences as a check would, and keeps only the notes."""
    from scoring import read_beginning

    draft = Draft.objects.select_related("work__assignment").filter(pk=work_id).first()
    if draft is None or draft.work.handed_in_at:
        return lambda: None
    text, version = finished_part(draft.text), version_for(draft.work.assignment)
    with reading_notes.in_use(work_id, progress) as notebook:
        if text == draft.text:  # it may be checked just so
            _topic(text, version, notebook)
            _hints(text, version, notebook)
        else:
            read_beginning(text, version.for_scoring(), SERVED.model())
            _hints(text, version, Notebook())  # its steps are noted, but not the list
    return partial(reading_notes.keep, work_id, notebook)


def _read_draft(work_id: int, progress: ReportProgress) -> Save:
    """A child may tell of harm and never press Check, or think better of it and wipe the words."""
    from scoring import find_concerns

    draft = Draft.objects.select_related("work__assignment").filter(pk=work_id).first()
    if draft is None or not current_school().notices_concerns:
        return lambda: None
    prompt = version_for(draft.work.assignment).for_scoring()
    recent = draft.versions.filter(created_at__gt=timezone.now() - WIPED_WITHIN).order_by("-id")
    plan = Plan.objects.filter(work=work_id).values_list("text", flat=True)
    texts = [draft.text, *plan, *recent.values_list("text", flat=True)[:MOST_READ_VERSIONS]]
    with reading_notes.in_use(work_id, progress) as notebook:
        found = {text: find_concerns(text, prompt).concerns for text in texts if len(text) <= MAX_ESSAY_CHARS}

    def save() -> None:
        for text, stretches in found.items():
            concerns.note(draft.work, text, stretches)
        if not draft.work.handed_in_at:
            reading_notes.keep(work_id, notebook)

    return save


def draft_changed(work: Work, before: str, after: str) -> None:
    """The background work that follows a save."""
    if after != before:
        read_draft_soon(work)
    if has_finished_more(before, after):
        enqueue_soon(READ_AHEAD.name, work.pk, timedelta(0), Priority.READ_AHEAD)


def read_draft_soon(work: Work) -> None:
    enqueue_soon(READ_DRAFT.name, work.pk, READ_DRAFT_AFTER)


def _score_trial(trial_id: int, progress: ReportProgress) -> Save:
    from scoring import analyse_essay, compare_methods

    trial = Trial.objects.select_related("version").get(pk=trial_id)
    with Notebook(between_steps=partial(progress, 0)).in_use():
        result = analyse_essay(trial.text, trial.version.for_scoring(), SERVED.model())
    sentences = [sentence.text for sentence in result.sentences]
    # Pairs, since PostgreSQL does not keep the order of a JSON object's keys.
    scores = list(compare_methods(sentences, trial.version.text).items()) if trial.compares_methods else None
    return lambda: Trial.objects.filter(pk=trial_id).update(result=_result_fields(result), comparison=scores)


def _result_fields(result: EssayResult) -> dict[str, Any]:
    fields = asdict(result)
    del fields["concerns"], fields["sheltered"]  # a result is exported and shown to its pupil
    for sentence in fields["sentences"]:
        del sentence["text"]  # the submission has it
    return fields


def _warm_up() -> None:
    """With a misspelling and a non-word, whose tables are built on first use."""
    from scoring import analyse_essay, analyse_prompt

    prompt = Prompt("Describe your favourite animal.")
    analyse_prompt(prompt)
    analyse_essay("I like horses best. They can run fast and they are jentle, zzqx.", prompt)


def _warm_up_hints() -> None:
    from scoring import hints_for_essay

    hints_for_essay("She have a frend.", Prompt("Describe a friend."))


def _work_of(submission_id: int) -> QuerySet[Work]:
    return Work.objects.filter(pk__in=Submission.objects.filter(pk=submission_id).values("work"))


ANALYSE_PROMPT = JobKind("essays.analyse_prompt", _analyse_prompt)
SCORE_SUBMISSION = JobKind("essays.score_submission", _score_submission, _warm_up, _work_of)
RESCORE_SUBMISSION = JobKind("essays.rescore_submission", partial(_score_submission, is_first_time=False))
FIND_HINTS = JobKind("essays.find_hints", _find_hints, _warm_up_hints, _work_of)
READ_DRAFT = JobKind("essays.read_draft", _read_draft, locked_first=works.by_id)
READ_AHEAD = JobKind("essays.read_ahead", _read_ahead, locked_first=works.by_id)
SCORE_TRIAL = JobKind("essays.score_trial", _score_trial)
