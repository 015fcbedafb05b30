"""Turning a pile into hand-ins."""

from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.prepared import store
from classroom import work as works
from classroom.autosave import Edit
from classroom.errors import Refused
from classroom.standings import Standing, assignment_standings, class_standings
from essays import submissions
from essays.drafts import draft_of, save_draft
from essays.models import Pile, PileEssay, Submission
from essays.piles.matching import Choices
from essays.piles.progress import HANDING_IN_JOB, progress_of
from essays.piles.reading import clear, reading_jobs
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Priority
from jobs.queue import enqueue, enqueue_soon, jobs_for, retry

# A hand-in holds the write lock for about 20 ms, and every pupil's save waits meanwhile.
MOST_AT_ONCE = 35  # a class
MOST_IN_A_STEP = 5
PAUSE_BETWEEN_STEPS = timedelta(milliseconds=200)


@transaction.atomic
def confirm(pile: Pile, choices: Choices) -> None:
    """Hands in each essay for its pupil, and drops the rest. Asking twice does it once.

    More than a class's worth are handed in by a worker, a few at a time.
    """
    pile.refresh_from_db(from_queryset=Pile.objects.select_for_update())
    if pile.confirmed_at:
        retry(jobs_for(HAND_IN.name, pile.pk))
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
    pile.confirmed_at = timezone.now()
    pile.save(update_fields=["confirmed_at"])
    if len(essays) <= MOST_AT_ONCE:
        pile.submissions.set([_hand_in(standings[choices[essay.pk]], essay.text) for essay in essays])
        clear(pile)
    else:
        _hand_in_later(pile, essays, choices)


def _hand_in_later(pile: Pile, essays: list[PileEssay], choices: Choices) -> None:
    for essay in essays:
        essay.pupil_id = choices[essay.pk]
        store(essay, "pupil")
    reading_jobs(pile).delete()
    pile.files.all().delete()
    pile.essays.filter(pupil=None).delete()
    enqueue(HAND_IN.name, pile.pk, Priority.BULK)


def _hand_in_a_few(pile_id: int, _progress: ReportProgress) -> Save:
    def save() -> None:
        pile = Pile.objects.select_for_update().filter(pk=pile_id).first()
        if pile is None:
            return
        assignment = pile.assignment
        for essay in pile.essays.select_related("pupil").order_by("id")[:MOST_IN_A_STEP]:
            # None if the pupil has left the class meanwhile.
            for standing in class_standings(assignment.school_class, [assignment], essay.pupil)[
                assignment.pk
            ]:
                pile.submissions.add(_hand_in(standing, essay.text))
            essay.delete()
        if pile.essays.exists():
            enqueue_soon(HAND_IN.name, pile_id, PAUSE_BETWEEN_STEPS)

    return save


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


HAND_IN = JobKind(HANDING_IN_JOB, _hand_in_a_few)
