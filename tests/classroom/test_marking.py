import pytest
from django.urls import reverse

from classroom import assigning, marking
from classroom import work as works
from classroom.errors import Refused
from classroom.scales import Scale
from classroom.standings import status_of
from essays import submissions
from essays.feedback import feedback_for
from jobs.runner import run_due_jobs
from tests.actions import post_text, write
from tests.pages import form_in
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


def test_a_comment_stays_on_its_words_when_the_text_is_split_anew_and_revised(handed_in, client_for):
    submission, teacher = handed_in.submission, client_for(handed_in.teacher)
    anchor = feedback_for(submission).sentences[3].anchor
    result = submission.latest_result()
    fields = {"verdict": "on_topic", "relevance": 1, "advisories": [], "points": []}
    submission.results.create(model_version="newer", sentences=result.sentences[1:], **fields)
    teacher.post(reverse("comment", args=[handed_in.work.pk]), {"anchor": anchor, "text": "Why banks?"})
    assert f'data-layer="comment"><mark>{TANGENT}<' in teacher.get(handed_in.marking_url).text

    works.undo_hand_in(handed_in.work, handed_in.teacher)
    write(handed_in.work, f"I love my pets. {DRIFTING_ESSAY}")
    submissions.hand_in(handed_in.work)
    run_due_jobs()
    page = teacher.get(handed_in.marking_url).text
    assert f'data-layer="comment"><mark>{TANGENT}<' in page
    assert "on an earlier draft" in page


def test_an_answer_to_an_objection_reaches_the_pupil_at_once_and_a_new_highlight_on_release(handed_in):
    submission = handed_in.submission

    def corrected():
        sentences = feedback_for(submission, for_pupil=True).sentences
        return [one.index for one in sentences if one.correction]

    submissions.object_to_highlight(submission, 3)
    for index in (0, 3):
        submissions.correct_highlight(submission, index, handed_in.teacher, is_off_topic=True)
    assert corrected() == [3]
    marking.release(handed_in.work)
    assert corrected() == [0, 3]
    marking.take_back(handed_in.work)
    assert corrected() == [3]


def test_a_stale_page_releases_no_mark_that_it_did_not_show(handed_in, client_for):
    teacher = client_for(handed_in.teacher)
    one_pupil = form_in(teacher.get(handed_in.marking_url), "mark")
    whole_class = form_in(teacher.get(reverse("assignment", args=[handed_in.assignment.pk])), "release_works")
    marking.set_mark(handed_in.work, "3", "Not checked yet")
    assert "Not checked yet" in one_pupil.send(teacher, action="release").text
    whole_class.send(teacher, action="release")
    assert status(handed_in.work) == "marked"


def test_a_pupil_cannot_undo_a_collection_and_a_hand_in_taken_back_excuses_no_lateness(school):
    write(school.work, FOCUSED_ESSAY)
    submissions.hand_in(school.work)
    works.undo_hand_in(school.work, school.pupil)
    assert school.work.finished_at is None
    works.collect(school.work)
    with pytest.raises(Refused, match="Only your teacher"):
        works.undo_hand_in(school.work, school.pupil)
