"""The drafts that the marking screen lists. A pupil may have checked a hundred times."""

from dataclasses import dataclass

from classroom.models import Work
from essays.models import Submission

NEIGHBOURS = 2  # on each side of the one shown, so every draft is a few clicks away


@dataclass(frozen=True)
class Timeline:
    shown: Submission
    listed: list[tuple[int, Submission]]  # with their numbers, newest first

    @property
    def newest(self) -> Submission:
        return self.listed[0][1]


def timeline_of(work: Work, chosen_id: str) -> Timeline | None:
    """The first draft, the newest, and those around the chosen one, which is the newest unless named."""
    ids = list(work.submissions.order_by("id").values_list("pk", flat=True))
    at = next((index for index, pk in enumerate(ids) if str(pk) == chosen_id), len(ids) - 1)
    wanted = {*ids[:1], *ids[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1], *ids[-1:]}
    drafts = work.submissions.filter(pk__in=wanted).select_related("version").prefetch_related("results")
    listed = [(ids.index(draft.pk) + 1, draft) for draft in drafts.order_by("-id")]
    if not listed:
        return None
    # A check that was still waiting may have been replaced since its id was read.
    return Timeline(next((draft for _, draft in listed if draft.pk == ids[at]), listed[0][1]), listed)
