from datetime import timedelta

import pytest

from classroom.models import Membership
from essays.models import PileEssay, Submission
from essays.piles import confirming, matching
from jobs import leases
from jobs.kinds import KINDS
from jobs.models import Job
from tests.essays.test_piles import ESSAY, read, suggested, teacher  # noqa: F401  (a fixture)


@pytest.fixture
def confirmed(school, teacher, monkeypatch):  # noqa: F811
    """Two essays that count as a large pile, and one that is left out. Returns how to get its page."""
    monkeypatch.setattr(matching, "MOST_LISTED", 1)
    monkeypatch.setattr(confirming, "MOST_AT_ONCE", 1)
    monkeypatch.setattr(confirming, "MOST_IN_A_STEP", 1)
    monkeypatch.setattr(confirming, "PAUSE_BETWEEN_STEPS", timedelta(0))
    url, page = read(teacher, school, {"Carl.txt": ESSAY, "Zoe.txt": ESSAY, "nobody.txt": ESSAY})
    assert [len(listed) for _, listed in page["rows"]] == [0, 1, 1]
    for _ in range(2):
        teacher.post(url, suggested(page))
    return lambda method="get": getattr(teacher, method)(url, follow=True).text


def step():
    Job.objects.exclude(kind=confirming.HAND_IN.name).update(state=Job.State.DONE)
    job = leases.claim_next()
    leases.finish(job, KINDS[job.kind].run(job.target_id, float))


def test_it_is_handed_in_step_by_step_and_shows_how_far_it_has_got(school, confirmed):
    assert "0 of 2 checked" in confirmed() and "2 still to be handed in" in confirmed()
    assert (PileEssay.objects.count(), Submission.objects.count()) == (2, 0)
    step()
    step()
    assert "1 of 2 checked" in confirmed() and "still to be" not in confirmed()
    assert [one.work.pupil for one in Submission.objects.order_by("id")] == [school.classmate, school.pupil]
    assert not PileEssay.objects.exists()
    Job.objects.update(state=Job.State.DONE)
    assert "Handed in 2 essays" in confirmed()


def test_it_goes_on_after_a_failure_and_without_a_pupil_who_has_left(school, confirmed):
    Job.objects.filter(kind=confirming.HAND_IN.name).update(state=Job.State.FAILED)
    assert "2 could not be handed in" in confirmed()
    assert "2 still to be handed in" in confirmed("post")
    Membership.objects.filter(pupil=school.classmate).delete()
    step()
    step()
    assert Submission.objects.get().work == school.work
    assert not PileEssay.objects.exists()
