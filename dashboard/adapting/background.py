"""*Adapt to our ratings*: asking for it, and its job."""

from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from classroom.errors import Refused
from dashboard import audit
from dashboard.adapting.learners import LEARNERS, Learner
from dashboard.adapting.wording import shortfall
from dashboard.models import Adaptation
from jobs import versions
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Job, Priority
from jobs.queue import enqueue
from scoring import BadInput


def unfinished(learner: Learner) -> QuerySet[Job]:
    """Waiting, running or failed."""
    adaptations = Adaptation.objects.filter(purpose=learner.purpose, report__isnull=True)
    return Job.objects.filter(kind=ADAPT.name, target_id__in=adaptations.values("pk"))


@transaction.atomic
def request_adaptation(admin: User, learner: Learner) -> None:
    """Asking while one is under way changes nothing."""
    if unfinished(learner).exclude(state=Job.State.FAILED).exists():
        return
    if missing := shortfall(learner.needs(versions.active_version(learner.purpose))):
        raise Refused(missing)
    unfinished(learner).delete()  # this one takes a failed one's place
    Adaptation.objects.filter(purpose=learner.purpose, report__isnull=True).delete()
    enqueue(ADAPT.name, Adaptation.objects.create(purpose=learner.purpose).pk, Priority.TRAINING)
    audit.record(audit.Act.ADAPT, admin, detail=learner.purpose.label.lower())


def _adapt(adaptation_id: int, report_progress: ReportProgress) -> Save:
    adaptation = Adaptation.objects.get(pk=adaptation_id)
    learner = LEARNERS[adaptation.purpose]
    active = versions.active_version(learner.purpose)
    if missing := shortfall(learner.needs(active)):  # work may have been erased since
        raise BadInput(missing)
    with TemporaryDirectory(prefix="adapting-", dir=settings.DATA_DIR) as output:
        adapted = learner.adapt(active, Path(output), report_progress)
        if new := adapted.model:
            adaptation.version = versions.add_version(
                learner.purpose, new.name, new.kind, new.paths, new.base
            )
    adaptation.report, adaptation.compared_with = asdict(adapted.report), learner.name_of(active)

    def save() -> None:
        adaptation.save()
        if adaptation.version:  # a network is large, and earlier tries that nobody took are of no more use
            untaken = versions.stored_versions().filter(purpose=learner.purpose, activated_at=None)
            untaken.exclude(base="").exclude(pk=adaptation.version.pk).delete()

    return save


ADAPT = JobKind("dashboard.adapt", _adapt)
