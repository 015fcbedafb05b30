"""What essays add to the admin's charts."""

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce

from classroom.models import Work
from classroom.reports.shapes import Usage, Weekly
from essays.models import Correction, Submission


def usage() -> Usage:
    works = Work.objects.alias(
        is_corrected=Exists(Correction.objects.filter(submission__work=OuterRef("pk"))),
        is_essay=Exists(Submission.objects.filter(work=OuterRef("pk"))),
        read_at=Coalesce("marked_at", "handed_in_at", "active_at"),
    )
    return Usage(
        Weekly("essays", "Essays", "Checks and hand-ins, by week.", Submission.objects.all()),
        Weekly(
            "essays-overruled",
            "Essay feedback overruled",
            "Of the essays that teachers read, those where they dismissed or added a highlight.",
            works.filter(Q(marked_at__isnull=False, is_essay=True) | Q(is_corrected=True)),
            "read_at",
            Q(is_corrected=True),
        ),
    )
