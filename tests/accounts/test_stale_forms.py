from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.revisions import find_clashes, revision_of
from classroom import assigning
from paraphrase.exercises import create_exercise, sentences_of
from tests.actions import at_once
from tests.pages import form_in

PASSAGE = "Plants need light. They also need water."


def edit_page(school, route):
    if route == "edit_exercise":
        return [create_exercise(school.teacher, "Plants", ["Plants need light."], PASSAGE).pk]
    return {
        "edit_prompt": [school.prompt.pk],
        "edit_points": [school.prompt.pk],
        "edit_assignment": [school.assignment.pk],
        "extension": [school.assignment.pk, school.pupil.pk],
        "class_settings": [school.group.pk],
        "manage_pupil": [school.group.pk, school.pupil.pk],
        "admin_school": [],
    }[route]


EDITS = [
    ("edit_prompt", "text", "Write about cats.", "Write about dogs."),
    ("edit_prompt", "strictness", "gentle", "strict"),
    ("edit_points", "points", "Name it", "Describe it"),
    ("edit_exercise", "title", "Leaves", "Roots"),
    ("edit_assignment", "scale", "10", "20"),
    ("edit_assignment", "class-{}-due_at", "2099-01-05T09:00", "2099-01-06T09:00"),
    ("extension", "until", "2099-01-05T09:00", "2099-01-06T09:00"),
    ("class_settings", "name", "Oaks", "Elms"),
    ("manage_pupil", "first_name", "Zoey", "Zoe"),
    ("admin_school", "name", "Hill School", "Lake School"),
]


@pytest.mark.parametrize(("route", "control", "first", "second"), EDITS)
def test_a_stale_form_shows_both_values_and_overwrites_nothing(
    school, client_for, route, control, first, second
):
    client = client_for(school.admin if route == "admin_school" else school.teacher)
    url, control = reverse(route, args=edit_page(school, route)), control.format(school.group.pk)
    one, other = (form_in(client.get(url), control) for _ in range(2))

    def saved():
        return form_in(client.get(url), control).values[control]

    assert one.send(client, act="rename", **{control: first}).status_code == 302
    stale = other.send(client, act="rename", **{control: second})
    assert "changed while you had it open" in stale.text
    assert first in stale.text and saved() == [first]
    again = form_in(stale, control)
    assert again.values[control] == [second]
    assert again.send(client, act="rename").status_code == 302
    assert saved() == [second]


def test_what_she_left_alone_takes_the_newer_value(school, client_for):
    client, url = client_for(school.teacher), reverse("edit_assignment", args=[school.assignment.pk])
    one, other = (form_in(client.get(url)) for _ in range(2))
    one.send(client, holds_feedback="on", **{f"class-{school.group.pk}-pupils": school.pupil.pk})
    stale = other.send(client, scale="20")
    assert "As your page showed it" in stale.text
    form_in(stale).send(client)
    school.assignment.refresh_from_db()
    assert (school.assignment.scale, school.assignment.holds_feedback) == ("20", True)
    assert list(school.assignment.chosen_pupils.all()) == [school.pupil]


def test_a_stale_exercise_keeps_the_newer_passage_and_ticks(school, client_for):
    client, (pk,) = client_for(school.teacher), edit_page(school, "edit_exercise")
    one, other = (form_in(client.get(reverse("edit_exercise", args=[pk]))) for _ in range(2))
    one.send(client, passage=f"{PASSAGE} Roots drink it.", ticked=["Roots drink it."])
    form_in(other.send(client, title="Roots")).send(client)
    assert [sentence.text for sentence in sentences_of(pk)] == ["Roots drink it."]


def test_a_day_more_is_not_added_to_a_time_that_she_never_saw(school, client_for):
    assigning.change(school.assignment, due_at=timezone.now() + timedelta(days=1))
    client, url = client_for(school.teacher), reverse("extension", args=edit_page(school, "extension"))
    one, other = (form_in(client.get(url)) for _ in range(2))
    one.send(client, days="7")
    stale = other.send(client, days="1")
    assert "is not added yet" in stale.text
    form_in(stale).send(client, days="1")
    school.work.refresh_from_db()
    assert school.work.extended_to == school.assignment.due_at + timedelta(days=8)


def test_a_client_that_names_no_revision_is_served(school, client_for):
    client, url = client_for(school.teacher), reverse("class_settings", args=[school.group.pk])
    for name in ("Oaks", "Elms"):
        assert client.post(url, {"act": "rename", "name": name}).status_code == 302


def test_the_same_change_and_other_line_ends_are_no_clash():
    shown = revision_of({"mark": "", "note": "One\nTwo"})
    assert not find_clashes(shown, {"mark": "16", "note": "One\r\nTwo"}, {"mark": "16 ", "note": "New"})
    assert not find_clashes("not : a revision", {"mark": "16"}, {"mark": "9"})


def test_of_two_edits_at_once_one_is_told(transactional_db, school, client_for):
    url, clients = (
        reverse("edit_prompt", args=[school.prompt.pk]),
        [client_for(school.teacher) for _ in "1234"],
    )
    forms = [form_in(client.get(url)) for client in clients]
    answers = at_once(lambda number: forms[number].send(clients[number], title=f"Title {number}"), 4)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 302]


def test_a_stale_page_does_not_replace_a_code_that_it_never_showed(school, client_for):
    client = client_for(school.teacher)
    page, action = (
        reverse("class_pupils", args=[school.group.pk]),
        reverse("join_code", args=[school.group.pk]),
    )
    one, other = (form_in(client.get(page), action=action) for _ in range(2))
    one.send(client)
    school.group.refresh_from_db()
    other.send(client)
    shown = client.get(page).text
    assert school.group.join_code in shown and "It is left as it is" in shown


def test_a_hand_over_does_not_drop_a_teacher_whom_its_page_never_showed(school, client_for):
    client = client_for(school.admin)
    form = form_in(client.get(reverse("hand_over", args=[school.group.pk])))
    school.group.teachers.add(school.other_teacher)
    stale = form.send(client, teacher=school.admin.pk)
    assert "not handed over yet" in stale.text and school.group.teachers.count() == 2
    form_in(stale).send(client)
    assert list(school.group.teachers.all()) == [school.admin]
