"""What the Models page shows of each model that learns."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from dashboard.adapting import wording
from dashboard.adapting.background import unfinished
from dashboard.adapting.learners import Learner, is_network
from dashboard.models import Adaptation
from jobs import versions
from jobs.models import Job, ModelVersion
from scoring import AdaptingReport


@dataclass(frozen=True)
class ShownVersion:
    version: ModelVersion | None  # None is the shipped model
    name: str
    title: str
    is_active: bool
    is_stale: bool = False  # fitted on a shipped model that an upgrade has replaced


@dataclass(frozen=True)
class Outcome:
    adaptation: Adaptation
    report: AdaptingReport
    heading: str
    explanation: str
    lines: list[wording.Line]
    may_activate: bool


@dataclass(frozen=True)
class Activity:
    job: Job | None  # an adaptation that waits, runs or has failed
    rescoring: int

    @property
    def is_adapting(self) -> bool:
        return self.job is not None and self.job.state != Job.State.FAILED


@dataclass(frozen=True)
class Overview:
    learner: Learner
    versions: list[ShownVersion]
    way_back: ShownVersion | None
    needs: list[tuple[str, int, int]]  # label, how many there are, how many it takes
    shortfall: str
    activity: Activity
    outcome: Outcome | None
    outdated: int


def activity_of(learner: Learner) -> Activity:
    rescoring = Job.objects.filter(kind=learner.rescore.name, state__in=[Job.State.QUEUED, Job.State.RUNNING])
    return Activity(unfinished(learner).last(), rescoring.count())


def overview_of(learner: Learner) -> Overview:
    stored = (
        versions.stored_versions()
        .filter(purpose=learner.purpose)
        .annotate(size=Sum("files__size"), file_count=Count("files"))
    )
    shown = {one.pk: _shown(learner, one, one.file_count) for one in stored.order_by("-id")}
    active = next((one.version for one in shown.values() if one.is_active), None)
    built_in = ShownVersion(None, learner.shipped_version(), "Built-in model", is_active=active is None)
    needs = learner.needs(active)
    return Overview(
        learner=learner,
        versions=[*shown.values(), built_in],
        way_back=shown.get(active.replaced_id or 0, built_in) if active else None,
        needs=[(wording.NEEDS[one.key][0], one.have, one.have + one.more) for one in needs],
        shortfall=wording.shortfall(needs),
        activity=activity_of(learner),
        outcome=_outcome(learner, active),
        outdated=learner.outdated_ids(active).count(),
    )


def _shown(learner: Learner, version: ModelVersion, file_count: int) -> ShownVersion:
    title = wording.KINDS.get(version.kind, version.kind)
    if is_network(version) and version.base:
        title += ", fine-tuned"
    is_on_shipped = bool(version.base) and file_count == 1  # any other base goes with it
    is_stale = is_on_shipped and version.base != learner.shipped_version()
    return ShownVersion(version, version.name, title, version.is_active, is_stale)


def _outcome(learner: Learner, active: ModelVersion | None) -> Outcome | None:
    finished = Adaptation.objects.filter(purpose=learner.purpose, report__isnull=False)
    last = finished.select_related("version").last()
    if not (last and last.report):
        return None
    report = AdaptingReport.from_json(last.report)
    lines = [wording.line_of(measure) for measure in report.measures]
    # Against any other model, its figures say nothing.
    may_activate = last.version not in (None, active) and last.compared_with == learner.name_of(active)
    heading, explanation = wording.VERDICTS[report.verdict]
    if last.version is None and report.is_recommended:
        heading, explanation = "Removed", "The model that these figures are for has been removed."
    return Outcome(last, report, heading, explanation, lines, may_activate)
