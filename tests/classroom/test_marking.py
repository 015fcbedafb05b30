import pytest
from django.urls import reverse

from classroom import assigning, marking
from classroom.errors import Refused
from classroom.scales import Scale
from classroom.standings import status_of
from essays import submissions
from jobs.runner import run_due_jobs
from tests.actions import post_text, write
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, TANGENT


@pytest.fixture
def handed_in(school):
    assigning.change(school.assignment, scale="20")
    write(school.work, DRIFTING_ESSAY)
    school.submission = submissions.hand_in(school.work)
    run_due_jobs()
    school.marking_url = reverse("marking", args=[school.assignment.pk, school.pupil.pk])
    return school


@pytest.fixture
def pupil_sees(school, client_for):
    client = client_for(school.pupil)
    return lambda: client.get("/").text + client.get(reverse("write", args=[school.assignment.pk])).text


def status(work):
    work.refresh_from_db()
    return status_of(work)


@pytest.mark.parametrize(
    ("scale", "typed", "stored"),
    [
        ("10", "7,50", "7.5"),
        ("10", "0", "0"),
        ("100", "100", "100"),
        ("A, B", "b", "B"),
        ("", "Good", "Good"),
    ],
)
def test_a_mark_is_read_on_the_teachers_scale(scale, typed, stored):
    assert Scale.parse(scale).read(typed) == stored


@pytest.mark.parametrize(("scale", "typed"), [("10", "11"), ("10", "-1"), ("10", "B"), ("A, B", "C")])
def test_a_mark_off_the_scale_is_refused(scale, typed):
    with pytest.raises(Refused, match="The mark must be"):
        Scale.parse(scale).read(typed)


def test_a_refused_mark_keeps_the_typed_comment(handed_in, client_for):
    page = (
        client_for(handed_in.teacher)
        .post(handed_in.marking_url, {"mark": "99", "note": "Long thoughts"})
        .text
    )
    assert "from 0 to 20" in page
    assert "Long thoughts" in page


def test_nothing_reaches_the_pupil_before_release_and_a_release_can_be_undone(handed_in, pupil_sees):
    marking.add_comment(handed_in.work, handed_in.teacher, f"{handed_in.submission.pk}-3", "Why banks?")
    marking.set_mark(handed_in.work, "17", "Lovely ending")
    secrets = ("Why banks?", "Lovely ending", "17 out of 20")
    assert not any(secret in pupil_sees() for secret in secrets)
    assert marking.release_all(handed_in.assignment) == 1
    assert all(secret in pupil_sees() for secret in secrets)
    assert marking.take_back_all(handed_in.assignment) == 1
    assert not any(secret in pupil_sees() for secret in secrets)


def test_a_revision_rejoins_the_queue_and_shows_what_changed(handed_in, client_for, pupil_sees):
    teacher, pupil = client_for(handed_in.teacher), client_for(handed_in.pupil)
    newer = assigning.assign(handed_in.prompt, handed_in.group)
    teacher.post(handed_in.marking_url, {"mark": "9", "note": "Cut one sentence", "action": "return"})
    assert [one.assignment for one in pupil.get("/").context["to_do"]] == [handed_in.assignment, newer]
    assert "Cut one sentence" in pupil_sees()
    assert "9 out of 20" not in pupil_sees()

    pupil.post(reverse("reopen_work", args=[handed_in.work.pk]))
    post_text(pupil, "hand_in_essay", handed_in.work, FOCUSED_ESSAY)
    assert status(handed_in.work) == "handed_in"
    assert [one.text for one in handed_in.work.submissions.order_by("id")] == [DRIFTING_ESSAY, FOCUSED_ESSAY]
    assert f"<del> {TANGENT}</del>" in teacher.get(handed_in.marking_url).text


def test_a_pupil_can_undo_a_hand_in_only_until_it_is_marked(handed_in, client_for):
    pupil, url = client_for(handed_in.pupil), reverse("reopen_work", args=[handed_in.work.pk])
    pupil.post(url)
    assert status(handed_in.work) == "writing"
    submissions.hand_in(handed_in.work)
    marking.set_mark(handed_in.work, "12", "")
    assert "Only your teacher" in pupil.post(url).text
    client_for(handed_in.teacher).post(handed_in.marking_url, {"action": "undo_hand_in"})
    assert status(handed_in.work) == "writing"


def test_held_feedback_is_given_away_by_no_route_until_release(school, client_for):
    assigning.change(school.assignment, holds_feedback=True)
    pupil = client_for(school.pupil)
    assert post_text(pupil, "check_essay", school.work, DRIFTING_ESSAY).status_code == 422
    submission = submissions.hand_in(school.work)
    run_due_jobs()

    def everything():
        replies = [
            pupil.get(reverse("write", args=[school.assignment.pk])),
            pupil.get(reverse("past_submission", args=[submission.pk])),
            pupil.get(reverse("essay_feedback", args=[submission.pk])),
            pupil.post(reverse("object_to_highlight", args=[submission.pk, 3])),
        ]
        return ["<mark>" in reply.text or '"highlights"' in reply.text for reply in replies]

    assert not any(everything())
    marking.release(school.work)
    assert all(everything())
