"""What differs between the two models that learn. Model libraries are imported only inside `adapt`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db.models import QuerySet

from essays import teacher_labels
from essays.background import RESCORE_SUBMISSION
from essays.models import Result
from jobs import version_files
from jobs.kinds import JobKind, ReportProgress
from jobs.models import ModelVersion, Purpose
from jobs.results import newest
from paraphrase import teacher_ratings
from paraphrase.background import RESCORE_ATTEMPT
from paraphrase.models import AttemptResult
from scoring import (
    Adapted,
    Need,
    marking_needs,
    rating_needs,
    shipped_judge_version,
    shipped_paraphrase_version,
    version_on_base,
)

NETWORKS = ("siamese", "bert")
MOST_RATINGS = 2_000  # the newest, which a worker reads in a few minutes


@dataclass(frozen=True)
class Learner:
    """Its functions take the version in use, which is None for the shipped model."""

    purpose: Purpose
    shipped_version: Callable[[], str]
    needs: Callable[[ModelVersion | None], list[Need]]
    adapt: Callable[[ModelVersion | None, Path, ReportProgress], Adapted]
    results: QuerySet[Any]
    text_field: str  # of a result
    rescore: JobKind

    def name_of(self, version: ModelVersion | None) -> str:
        """What its results carry."""
        if version is None:
            return self.shipped_version()
        if version.base and version.files.count() == 1:  # any base but the shipped one goes with it
            return version_on_base(version.name, version.base, self.shipped_version())
        return version.name

    def outdated_ids(self, active: ModelVersion | None) -> QuerySet[Any, int]:
        """The texts that show another version's result. An archived class keeps what it has."""
        assignment = f"{self.text_field}__work__assignment"
        ended = ("deleted_at", "school_class__deleted_at", "school_class__archived_at")
        current = self.results.filter(**{f"{assignment}__{moment}": None for moment in ended})
        others = current.exclude(model_version=self.name_of(active))
        return newest(others, self.text_field).values_list(self.text_field, flat=True)


def is_network(version: ModelVersion | None) -> bool:
    return version is not None and version.kind in NETWORKS


def _paraphrase_needs(active: ModelVersion | None) -> list[Need]:
    return rating_needs(teacher_ratings.blind_sources(), holds_out=is_network(active))


def _adapt_paraphrase(active: ModelVersion | None, output: Path, progress: ReportProgress) -> Adapted:
    from scoring.lab import adapt_by_correction, adapt_by_fine_tuning

    blind_last = sorted(teacher_ratings.rated_pairs(), key=lambda pair: bool(pair.blind))
    pairs, folder = blind_last[-MOST_RATINGS:], version_files.fetch(active) if active else None
    if folder and is_network(active):
        return adapt_by_fine_tuning(pairs, folder, output, progress)
    return adapt_by_correction(pairs, folder, output, progress)


def _highlight_needs(_active: ModelVersion | None) -> list[Need]:
    return marking_needs(*teacher_labels.counts())


def _adapt_highlights(active: ModelVersion | None, output: Path, progress: ReportProgress) -> Adapted:
    from scoring.lab import adapt_highlights

    folder = version_files.fetch(active) if active else None
    return adapt_highlights(teacher_labels.read_essays(), folder, output, progress)


PARAPHRASE = Learner(
    purpose=Purpose.PARAPHRASE,
    shipped_version=shipped_paraphrase_version,
    needs=_paraphrase_needs,
    adapt=_adapt_paraphrase,
    results=AttemptResult.objects.all(),
    text_field="attempt",
    rescore=RESCORE_ATTEMPT,
)
HIGHLIGHTS = Learner(
    purpose=Purpose.HIGHLIGHTS,
    shipped_version=shipped_judge_version,
    needs=_highlight_needs,
    adapt=_adapt_highlights,
    results=Result.objects.all(),
    text_field="submission",
    rescore=RESCORE_SUBMISSION,
)
LEARNERS: dict[str, Learner] = {one.purpose: one for one in (PARAPHRASE, HIGHLIGHTS)}
