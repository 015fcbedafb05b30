"""Essays, as `classroom` sees them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from classroom.kinds import Snapshot, Traces, WorkKind
from classroom.library.content import Content, Table
from classroom.models import LibraryItem, Work
from classroom.reports.shapes import Chart, Outcome, Usage
from classroom.spans.span import Place
from essays import reports, submissions
from essays.background import (
    FIND_HINTS,
    READ_AHEAD,
    READ_DRAFT,
    RESCORE_SUBMISSION,
    SCORE_SUBMISSION,
    SCORE_TRIAL,
)
from essays.changes import changes_between
from essays.content import TABLE, from_data, to_data
from essays.drafts import draft_of, late_words
from essays.feedback import feedback_for, remarks_by_work
from essays.hints import hints_for
from essays.models import Correction, Draft, DraftVersion, Objection, Pile, Plan, Submission, Trial
from essays.overview import latest_feedback
from essays.piles.naming import piles_at_stake
from essays.piles.reading import discard
from essays.prompts import ESSAY
from essays.record import record_of
from essays.snapshots import snapshots
from essays.timeline import timeline_of
from essays.usage import usage
from jobs.models import Priority
from jobs.queue import has_failed


class EssayKind(WorkKind[Work, LibraryItem]):
    name = ESSAY
    label = "Writing"
    noun = "prompt"
    try_noun = "checks"
    new_item_page = "new_prompt"
    item_page = "prompt"
    pupil_page = "write"
    templates = "essays/classroom"
    starters = Path(__file__).with_name("starters")
    table: Table | None = TABLE
    gives_hints = True
    traces = Traces(
        writing=(Draft, DraftVersion, Plan, Submission),
        trials=(Trial,),
        jobs={
            Submission: (SCORE_SUBMISSION.name, RESCORE_SUBMISSION.name, FIND_HINTS.name),
            Draft: (READ_DRAFT.name, READ_AHEAD.name),
            Trial: (SCORE_TRIAL.name,),
        },
    )

    def snapshots(self, works: Sequence[Work]) -> dict[int, Snapshot]:
        return snapshots(works)

    def overview_context(self, item: LibraryItem, snapshots: Mapping[int, Snapshot]) -> dict[str, Any]:
        return {}

    def marking_context(self, work: Work, query: Mapping[str, str]) -> dict[str, Any]:
        remarks = remarks_by_work([work.pk])[work.pk]
        drafts, draft_text = timeline_of(work, query.get("draft", "")), draft_of(work).text
        unchecked = draft_text if not drafts or drafts.newest.text != draft_text else ""
        if not drafts:
            return {"unchecked_draft": unchecked}
        shown = drafts.shown
        earlier = work.submissions.filter(pk__lt=shown.pk).exclude(text=shown.text)
        # A revision is compared with what the teacher last saw; a first hand-in with its last check.
        before = earlier.order_by("is_hand_in", "id").last()
        return {
            "unchecked_draft": unchecked,
            "late_words": late_words(work).first(),
            "submission": shown,
            "feedback": feedback_for(shown, remarks),
            "hints": hints_for(shown),
            "failed": has_failed(SCORE_SUBMISSION.name, shown.pk),
            "timeline": [(number, one, feedback_for(one, remarks)) for number, one in drafts.listed],
            "before": before,
            "changes": before and changes_between(before.text, shown.text),
        }

    def charts(self, works: QuerySet[Work]) -> list[Chart]:
        return reports.charts(works)

    def outcomes(self, works: QuerySet[Work]) -> dict[int, Outcome]:
        return reports.outcomes(works)

    def place(self, work: Work, anchor: str) -> Place | None:
        return submissions.place_in(work, anchor)

    def teacher_remarks(self, work: Work) -> Sequence[QuerySet[Any]]:
        return [Correction.objects.filter(submission__work=work)]

    def to_data(self, items: Sequence[LibraryItem]) -> dict[int, Content]:
        return to_data(items)

    def from_data(
        self, owner: User, content: Content, priority: Priority = Priority.WAITING_USER
    ) -> LibraryItem:
        return from_data(owner, content, priority)

    def hand_in(self, work: Work) -> object:
        return submissions.hand_in(work)

    def handed_in_text(self, work: Work, anchor: str) -> tuple[str, Sequence[str]] | None:
        found = work.submissions.select_related("version").filter(pk=anchor or 0).first()
        if found is None:
            return None
        return found.text, (found.version.text, found.version.passage, *found.version.starters)

    def asking(self, works: QuerySet[Work]) -> Collection[int]:
        objected = Objection.objects.filter(submission__work__in=works).values_list(
            "submission__work", flat=True
        )
        return [pk for pk, feedback in latest_feedback(set(objected)).items() if feedback.objections]

    def record(self, work: Work) -> Sequence[tuple[str, str]]:
        return record_of(work)

    def usage(self) -> Usage:
        return usage()

    def uploads_at_stake(self, pupil: User, is_named: Callable[[str], bool]) -> Sequence[Pile]:
        return piles_at_stake(pupil, is_named)

    def discard_upload(self, upload: Pile) -> None:
        discard(upload)
