from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.bulk import create_pupils
from accounts.models import User
from classroom import access, classes, marking
from classroom.assigning import assign, change, excuse
from classroom.autosave import Edit
from classroom.models import Work
from classroom.work import open_work
from essays import submissions
from essays.drafts import save_draft
from essays.models import DraftVersion
from paraphrase import attempts
from paraphrase.exercises import create_exercise
from tests.actions import write
from tests.texts import PASSWORD


@pytest.fixture
def act(school, client_for):
    client = client_for(school.teacher)

    def on_pupil(act, pupil=school.pupil, **sent):
        return client.post(reverse("manage_pupil", args=[school.group.pk, pupil.pk]), {"act": act, **sent})

    return on_pupil


@pytest.fixture
def second(school):
    return classes.create_class(school.teacher, "Club")


def marked(work, text, mark):
    write(work, text)
    submissions.hand_in(work)
    marking.set_mark(work, mark, f"Note on {text}")
    return work


def seen_by(user):
    begun = access.works(user).exclude(active_at=None)
    return {(work.draft.text, work.mark, work.submissions.count()) for work in begun}


def test_new_cards_for_everyone_end_the_old_passwords(school, client_for):
    signed_in = client_for(school.pupil)
    page = client_for(school.teacher).post(reverse("class_cards", args=[school.group.pk]), {"everyone": ""})
    assert [
        User.objects.get(pk=one.user.pk).check_password(one.password) for one in page.context["cards"]
    ] == [
        True,
        True,
    ]
    assert signed_in.get(reverse("home")).status_code == 302
    assert User.objects.get(pk=school.other_pupil.pk).check_password(PASSWORD)


def test_a_closed_or_replaced_code_stops_working(school, client_for):
    client, url = client_for(school.teacher), reverse("join_code", args=[school.group.pk])
    for sent in ({}, {"close": ""}):
        code = school.group.join_code
        assert classes.class_with_code(code) == school.group
        client.post(url, sent)
        school.group.refresh_from_db()
        assert classes.class_with_code(code) is None
    assert school.group.join_code is None


def test_rename_and_a_second_class_keep_the_account(school, act, second):
    act("rename", first_name="Zoey", last_name="Ray")
    act("add", target=second.pk)
    assert (second.pupils.get().name, second.pupils.get().username) == ("Zoey Ray", school.pupil.username)
    assert school.pupil.classes.count() == 2


def test_a_move_puts_work_on_the_same_items_assignment_or_on_a_copy(school, act, second):
    marked(school.work, "I like dogs.", "7")
    twin = assign(school.prompt, second)
    exercise = create_exercise(school.teacher, "Rain", ["It rained all day."])
    practice = open_work(assign(exercise, school.group), school.pupil)
    attempts.attempt(practice, exercise.sentences.get(), "The rain never stopped.")
    classes.enrol(second, school.classmate)
    act("move", target=second.pk)
    assert list(school.pupil.classes.all()) == [second]
    assert twin.works.get().mark == "7"
    assert access.works(school.pupil).get(assignment__item=exercise).attempts.count() == 1
    assert list(access.assignments(school.classmate).filter(school_class=second)) == [twin]


@pytest.mark.parametrize(
    "rules", [{"holds_feedback": True}, {"scale": "10"}, {"has_own_work": True}, {"opens_in": timedelta(1)}]
)
def test_a_move_never_shows_held_feedback_rescales_a_mark_or_hides_work(school, act, second, rules):
    rules = dict(rules)
    twin = assign(school.prompt, second, opens_at=timezone.now() + rules.pop("opens_in", timedelta()))
    if rules.pop("has_own_work", False):
        classes.enrol(second, school.pupil)
        write(open_work(twin, school.pupil), "Other work.")
    change(school.assignment, **rules)
    marked(school.work, "I like dogs.", "7")
    before = seen_by(school.pupil)
    act("move", target=second.pk)
    moved = Work.objects.get(pk=school.work.pk).assignment
    assert moved != twin and classes.rules_of(moved) == classes.rules_of(school.assignment)
    assert seen_by(school.pupil) == before


def test_a_move_leaves_the_pupil_the_later_due_time(school, act, second):
    soon, later = (timezone.now() + timedelta(days) for days in (1, 5))
    change(school.assignment, due_at=later)
    twin = assign(school.prompt, second, due_at=soon)
    act("move", target=second.pk)
    assert twin.works.get().extended_to == later


def test_a_merge_keeps_both_works_on_one_assignment(school, act):
    write(school.work, "A start.")
    submissions.hand_in(school.work)
    spare = marked(open_work(school.assignment, school.classmate), "All of it.", "9")
    act("merge", spare=school.classmate.pk)
    assert not User.objects.filter(pk=school.classmate.pk).exists()
    assert seen_by(school.pupil) == seen_by(school.teacher) == {("A start.", "", 1), ("All of it.", "9", 1)}
    assert school.assignment.works.get() == spare


def test_a_merge_drops_only_what_was_never_begun(school, act, second):
    write(school.work, "A start.")
    excuse(open_work(school.assignment, school.classmate))
    classes.enrol(second, school.classmate)
    extra = assign(school.prompt, second, [school.classmate])
    open_work(extra, school.pupil)
    save_draft(open_work(extra, school.classmate), Edit("", 0, deleted_texts=("Wiped.",)))
    act("merge", spare=school.classmate.pk)
    assert set(access.assignments(school.pupil)) == {school.assignment, extra}
    assert not school.assignment.works.get().is_excused
    assert DraftVersion.objects.get(text="Wiped.").draft.work.pupil == school.pupil


@pytest.mark.parametrize("is_removed_there", [False, True])
def test_an_account_in_another_teachers_class_cannot_be_merged_away(school, act, is_removed_there):
    classes.enrol(school.other_group, school.classmate)
    if is_removed_there:
        classes.remove_pupil(school.other_group, school.classmate)
    assert "a class that you do not teach" in act("merge", spare=school.classmate.pk).text
    assert school.group.pupils.count() == 2


def test_no_reach_beyond_the_teachers_own_pupils_and_classes(school, act, second, client_for):
    assert act("rename", school.other_pupil, first_name="X").status_code == 404
    for sent in ({"spare": school.other_pupil.pk}, {"spare": school.pupil.pk}, {"spare": school.admin.pk}):
        assert "valid choice" in act("merge", **sent).text
    assert "valid choice" in act("move", target=school.other_group.pk).text
    client = client_for(school.teacher)
    act("remove")
    classes.set_archived(school.group, is_archived=True)
    for pupil, status in ((school.other_pupil, 404), (school.pupil, 404), (school.classmate, 422)):
        assert client.post(reverse("new_password", args=[school.group.pk, pupil.pk])).status_code == status
    assert client.post(reverse("class_cards", args=[school.group.pk]), {"everyone": ""}).status_code == 422
    assert User.objects.get(pk=school.classmate.pk).check_password(PASSWORD)


def test_queries_do_not_grow_with_the_class(school, second, client_for):
    client, group = client_for(school.teacher), school.group.pk
    urls = [reverse(name, args=[group]) for name in ("class_pupils", "class_settings", "reuse_assignments")]
    urls += [reverse("manage_pupil", args=[group, school.pupil.pk]), reverse("bin")]
    counts = []
    for size in (2, 8):
        pupils = create_pupils([("Sam", "Lee")] * size)
        classes.enrol(school.group, *pupils)
        for pupil in pupils[::2]:
            classes.remove_pupil(school.group, pupil)
            assign(school.prompt, school.group)
            assign(school.prompt, school.group).move_to_bin()
            school.work.comments.create(text="Good", deleted_at=timezone.now())
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(url).status_code for url in urls} == {200}
            client.post(reverse("add_pupils", args=[second.pk]), {"names": "Sam Lee\n" * size})
        counts.append(len(queries))
    assert counts[0] == counts[1]
