"""The whole school's essays that teachers have read, as the highlights learn from them."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from essays.feedback import Remarks, build_feedback, remarks_by_work
from essays.models import Correction, Result, Submission
from scoring import ReadEssay

MOST_ESSAYS = 1_000  # the newest of each sort, which a worker reads in a few minutes


def _usable() -> QuerySet[Submission]:
    """Not work in the bin, nor an essay that is wholly off topic, whose highlights come from the verdict."""
    judged = Result.objects.filter(submission=OuterRef("pk"), verdict__in=("on_topic", "drifts"))
    return Submission.objects.filter(
        Exists(judged), work__assignment__deleted_at=None, work__assignment__school_class__deleted_at=None
    )


def _marked() -> QuerySet[Submission]:
    """Each marked work's last hand-in, if it had highlights to show by then."""
    later = Submission.objects.filter(work=OuterRef("work"), is_hand_in=True, pk__gt=OuterRef("pk"))
    seen = Result.objects.filter(submission=OuterRef("pk"), created_at__lte=OuterRef("work__marked_at"))
    return _usable().filter(
        Exists(seen), ~Exists(later), is_hand_in=True, work__marked_at__gte=F("created_at")
    )


def counts() -> tuple[int, int]:
    """Marked essays, and the sentences that were corrected in them."""
    corrections = Correction.objects.filter(submission__work__in=_marked().values("work"))
    return _marked().count(), corrections.values("submission__work", "sentence").distinct().count()


def read_essays() -> list[ReadEssay]:
    """One for each work, the newest last."""
    marked = _newest(_marked())
    is_corrected = Exists(Correction.objects.filter(submission=OuterRef("pk")))
    others = _newest(_usable().filter(is_corrected, ~Q(work__in=_marked().values("work"))))
    remarks = remarks_by_work([*marked, *others])
    return [_essay(one, remarks[work_id], work_id in marked) for work_id, one in (others | marked).items()]


def _newest(submissions: QuerySet[Submission]) -> dict[int, Submission]:
    """By work."""
    loaded = submissions.select_related("version", "work").prefetch_related("results").order_by("-id")
    return {one.work_id: one for one in reversed(list(loaded[:MOST_ESSAYS]))}


def _essay(submission: Submission, remarks: Remarks, is_marked: bool) -> ReadEssay:
    """What was left standing is what the teacher saw, not what rescoring has put there since."""
    marked_at = submission.work.marked_at if is_marked else None
    results = [one for one in submission.results.all() if not marked_at or one.created_at <= marked_at]
    seen = max(results, key=lambda result: result.pk)
    sentences = build_feedback(submission.text, submission.version, seen, remarks).sentences
    return ReadEssay(
        submission.text,
        submission.version.for_scoring(),
        corrected={(one.start, one.end): one.correction for one in sentences if one.correction is not None},
        accepted={(one.start, one.end): one.model_label == "off" for one in sentences if is_marked},
        is_marked=is_marked,
    )
