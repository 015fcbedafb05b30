"""Checks, hand-ins, and what pupil and teacher say about a highlight."""

import re
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.prepared import Prepared
from classroom import work as works
from classroom.errors import Refused
from classroom.marking import sharing_time
from classroom.models import Work
from classroom.queueing import require_room_in_queue
from classroom.spans.span import Place
from documents import count_words
from essays.background import FIND_HINTS, SCORE_SUBMISSION
from essays.drafts import draft_of, keep_text
from essays.feedback import feedback_for
from essays.models import Correction, Objection, PromptVersion, Submission
from essays.prompts import version_for
from essays.queueing import enqueue_for, overtake_checks
from jobs.models import Priority
from jobs.queue import jobs_for, retry
from scoring import MAX_ESSAY_CHARS

# A submission's id, and then offsets, or a sentence's number in its newest result.
_ANCHOR = re.compile(r"([0-9]{1,18})(?::([0-9]{1,7}-[0-9]{1,7})|-([0-9]{1,7}))")

_LAST = Prepared(lambda work_id: Submission.objects.filter(work=work_id).order_by("-id")[:1])
_UNSCORED_CHECKS = Prepared(
    lambda work_id: Submission.objects.filter(work=work_id, is_hand_in=False, results=None).values_list("pk")
)


def require_scorable(text: str) -> None:
    if len(text) > MAX_ESSAY_CHARS:
        raise Refused(
            f"This is too long: it has {len(text):,} characters, and the most is {MAX_ESSAY_CHARS:,}. "
            "Make it shorter, then try again."
        )
    if not count_words(text):
        raise Refused("There are no words yet. Write something first.")


@transaction.atomic
def check(work: Work) -> Submission:
    """Sends the draft for feedback. A work has at most one check waiting."""
    works.lock(work)
    works.require_open(work)
    if not work.shows_feedback:
        raise Refused("Your teacher will give feedback later. There are no checks for this task.")
    text, version = draft_of(work).text, version_for(work.assignment)
    last = _LAST.first(work.pk)
    if last and (last.text, last.version_id) == (text, version.pk):
        rescore_if_failed(last)
        return last
    if checks_left(work) == 0:
        raise Refused("You have used all your checks. You can still write more and hand in.")
    require_room_in_queue(work)
    return _submit(work, text, version, Priority.WAITING_USER, is_hand_in=False)


def checks_left(work: Work) -> int | None:
    """None without a limit. A check counts once it has given feedback."""
    limit = work.assignment.try_limit
    if limit is None:
        return None
    return max(0, limit - work.submissions.filter(is_hand_in=False).exclude(results=None).count())


@transaction.atomic
def hand_in(work: Work, priority: Priority = Priority.HANDED_IN) -> Submission:
    """Asking twice gives the same submission."""
    works.lock(work)
    if work.handed_in_at:
        return work.submissions.filter(is_hand_in=True).latest("id")
    submission = _submit(work, draft_of(work).text, version_for(work.assignment), priority, is_hand_in=True)
    works.note_hand_in(work, str(submission.pk))
    return submission


def _submit(
    work: Work, text: str, version: PromptVersion, priority: Priority, *, is_hand_in: bool
) -> Submission:
    require_scorable(text)
    if _UNSCORED_CHECKS.first(work.pk):
        _drop_waiting_checks(work, text)
    overtake_checks(work, SCORE_SUBMISSION.name, FIND_HINTS.name)
    submission = Submission.objects.create(
        work=work, version=version, text=text, word_count=count_words(text), is_hand_in=is_hand_in
    )
    enqueue_for(SCORE_SUBMISSION.name, submission, priority)
    return submission


def _drop_waiting_checks(work: Work, text: str) -> None:
    commented = [int(one) for one in work.comments.values_list("anchor", flat=True) if one.isdecimal()]
    superseded = work.submissions.filter(is_hand_in=False, results=None).exclude(pk__in=commented)
    jobs_for(SCORE_SUBMISSION.name, *superseded.values_list("pk", flat=True)).delete()
    for earlier in superseded.exclude(text=text):
        keep_text(work, earlier.text)
    superseded.delete()  # after the jobs: a result that landed meanwhile keeps its check


def rescore_if_failed(submission: Submission) -> None:
    retry(jobs_for(SCORE_SUBMISSION.name, submission.pk))


@transaction.atomic
def object_to_highlight(submission: Submission, index: int, offsets: str = "") -> None:
    works.lock(submission.work)
    fields = _sentence_fields(submission, index, offsets)
    if not Objection.objects.filter(**fields).exists():
        Objection.objects.create(**fields)


@transaction.atomic
def correct_highlight(
    submission: Submission, index: int, teacher: User, *, is_off_topic: bool, offsets: str = ""
) -> None:
    works.lock(work := submission.work)
    fields = _sentence_fields(submission, index, offsets)
    shown = feedback_for(submission, for_pupil=True)
    disputed = [one for one in shown.highlights if one.objected] if shown else []
    is_reply = is_off_topic and any(one.start == fields["start"] for one in disputed)
    Correction.objects.create(
        **fields, teacher=teacher, is_off_topic=is_off_topic, is_reply=is_reply, shared_at=sharing_time(work)
    )


def place_in(work: Work, anchor: str) -> Place | None:
    named = _ANCHOR.fullmatch(anchor)
    submission = named and work.submissions.filter(pk=named[1]).first()
    if not (named and submission):
        return None
    start, end = (
        map(int, named[2].split("-")) if named[2] else _stretch(submission, int(named[3]), "") or (0, 0)
    )
    quote = submission.text[start:end]
    return (
        Place(str(submission.pk), start, end, quote)
        if quote.strip() and end <= len(submission.text)
        else None
    )


def _sentence_fields(submission: Submission, index: int, offsets: str) -> dict[str, Any]:
    stretch = _stretch(submission, index, offsets)
    if stretch is None:
        raise Refused("That sentence is not in this text.")
    start, end = stretch
    return {"submission": submission, "start": start, "end": end, "sentence": submission.text[start:end]}


def _stretch(submission: Submission, index: int, offsets: str) -> tuple[int, int] | None:
    """`offsets` overrule `index`: the text may have been split anew since the page was drawn."""
    results = sorted(submission.results.all(), key=lambda result: -result.pk)
    if offsets:
        found = [
            one for result in results for one in result.sentences if "{start}-{end}".format(**one) == offsets
        ]
    else:
        found = results[0].sentences[index : index + 1] if results and index >= 0 else []
    return (found[0]["start"], found[0]["end"]) if found else None
