"""Turning a pile into hand-ins."""

from collections import Counter

from django.db import transaction
from django.utils import timezone

from classroom import work as works
from classroom.autosave import Edit
from classroom.errors import Refused
from classroom.standings import Standing, assignment_standings
from essays import submissions
from essays.drafts import draft_of, save_draft
from essays.models import Pile, Submission
from essays.piles.matching import Choices
from essays.piles.progress import progress_of
from essays.piles.reading import clear
from jobs.models import Priority


@transaction.atomic
def confirm(pile: Pile, choices: Choices) -> None:
    """Hands in each essay for its pupil, and drops the rest. Asking twice does it once."""
    pile.refresh_from_db(from_queryset=Pile.objects.select_for_update())
    if pile.confirmed_at:
        return
    if not progress_of(pile).is_finished:
        raise Refused("Some files are still being read. Try again in a moment.")
    essays = list(pile.essays.filter(problem="", pk__in=choices).order_by("id"))
    standings = {one.pupil.pk: one for one in assignment_standings(pile.assignment)}
    claims = Counter(choices[essay.pk] for essay in essays)
    if not claims:
        raise Refused("Choose a pupil for at least one essay.")
    if not claims.keys() <= standings.keys():
        raise Refused("A pupil whom you chose no longer has this assignment. Check the list again.")
    if doubled := [standings[pupil].pupil.name for pupil, count in claims.items() if count > 1]:
        raise Refused(f"More than one essay is set for {', '.join(doubled)}. Keep one for each pupil.")
    pile.submissions.set([_hand_in(standings[choices[essay.pk]], essay.text) for essay in essays])
    pile.confirmed_at = timezone.now()
    pile.save(update_fields=["confirmed_at"])
    clear(pile)


def _hand_in(standing: Standing, text: str) -> Submission:
    work = works.open_work(standing.assignment, standing.pupil)
    works.lock(work)
    draft, now = draft_of(work), timezone.now()
    if draft.text != text:  # else a file that was uploaded before would undo its marking
        works.update(work, handed_in_at=None)
        save_draft(work, Edit(text, draft.revision))  # which keeps the pupil's own text as a version
    # When the teacher uploads says nothing about when the pupil finished.
    works.update(work, finished_at=work.finished_at or min(now, standing.due_at or now))
    with works.on_pupils_behalf(work):
        return submissions.hand_in(work, Priority.BULK)
