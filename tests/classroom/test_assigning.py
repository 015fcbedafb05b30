from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom import access, assigning, classes
from classroom.errors import Refused
from classroom.models import Assignment, Membership
from classroom.overview import rows_for
from classroom.standings import assignment_standings
from classroom.work import open_work, update
from essays import submissions
from tests.actions import checked, write
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY

DAY = timedelta(days=1)


def standing_of(school, pupil=None):
    school.assignment.refresh_from_db()
    return next(
        one for one in assignment_standings(school.assignment) if one.pupil == (pupil or school.pupil)
    )


@pytest.fixture
def overdue(school):
    now = timezone.now()
    Membership.objects.update(joined_at=now - 9 * DAY)
    assigning.change(school.assignment, opens_at=now - 2 * DAY, due_at=now - DAY)
    return school


def test_one_form_assigns_to_several_classes_each_with_its_own_times(school, client_for, settings):
    settings.TIME_ZONE = "Europe/Helsinki"
    second = classes.create_class(school.teacher, "Year 7")
    form = {
        "classes": [school.group.pk, second.pk, school.other_group.pk],
        f"class-{school.group.pk}-pupils": [school.classmate.pk],
        f"class-{second.pk}-opens_at": "2099-01-10T08:00",
        "try_limit": 2,
    }
    client_for(school.teacher).post(reverse("assign", args=[school.prompt.pk]), form)
    chosen, later = Assignment.objects.filter(try_limit=2).order_by("id")
    assert later.opens_at == datetime(2099, 1, 10, 6, tzinfo=UTC)
    assert chosen in access.assignments(school.classmate)
    assert chosen not in access.assignments(school.pupil)
    classes.enrol(second, school.pupil)
    assert client_for(school.pupil).get(reverse("write", args=[later.pk])).status_code == 404


def test_a_due_time_in_the_past_is_explained(school, client_for):
    form = {"classes": [school.group.pk], f"class-{school.group.pk}-due_at": "2001-01-01T08:00"}
    assert (
        "after it opens"
        in client_for(school.teacher).post(reverse("assign", args=[school.prompt.pk]), form).text
    )


def test_an_extension_across_a_clock_change_keeps_the_local_time(school, client_for, settings):
    settings.TIME_ZONE = "Europe/Helsinki"
    teacher, prefix = client_for(school.teacher), f"class-{school.group.pk}"
    times = {f"{prefix}-opens_at": "2026-10-01T08:00", f"{prefix}-due_at": "2026-10-21T18:00"}
    Membership.objects.update(joined_at=datetime(2026, 9, 1, tzinfo=UTC))
    teacher.post(reverse("edit_assignment", args=[school.assignment.pk]), times)
    teacher.post(reverse("extension", args=[school.assignment.pk, school.pupil.pk]), {"days": "7"})
    assert standing_of(school).due_at == datetime(2026, 10, 28, 16, tzinfo=UTC)
    assert "Wed 28 Oct, 18:00" in teacher.get(reverse("assignment", args=[school.assignment.pk])).text
    assert "Wed 28 Oct, 18:00" in client_for(school.pupil).get("/").text
    assert "Wed 21 Oct, 18:00" in client_for(school.classmate).get("/").text


def test_a_draft_never_handed_in_is_seen_and_collected_and_is_not_late(overdue, client_for):
    write(overdue.work, FOCUSED_ESSAY)
    update(overdue.work, active_at=timezone.now() - 1.5 * DAY)
    assert standing_of(overdue).is_missing
    teacher = client_for(overdue.teacher)
    assert (
        FOCUSED_ESSAY in teacher.get(reverse("marking", args=[overdue.assignment.pk, overdue.pupil.pk])).text
    )
    teacher.post(reverse("act_on_all", args=[overdue.assignment.pk]), {"action": "collect"})
    collected = standing_of(overdue)
    assert (collected.status, collected.is_missing, collected.is_late) == ("handed_in", False, False)
    assert overdue.work.submissions.get().text == FOCUSED_ESSAY


def test_a_late_hand_in_is_late_until_it_is_extended(overdue):
    write(overdue.work, FOCUSED_ESSAY)
    submissions.hand_in(overdue.work)
    assert standing_of(overdue).is_late
    assigning.extend_by_days(overdue.work, 7)
    assert not standing_of(overdue).is_late


def test_a_latecomer_gets_open_work_and_owes_no_old_work(overdue, client_for):
    still_open = assigning.assign(overdue.prompt, overdue.group, due_at=timezone.now() + DAY)
    classes.enrol(overdue.group, overdue.other_pupil)
    assert not standing_of(overdue, overdue.other_pupil).is_missing
    assert standing_of(overdue, overdue.classmate).is_missing
    assert [one.assignment for one in client_for(overdue.other_pupil).get("/").context["to_do"]] == [
        still_open
    ]


def test_a_withdrawn_assignment_leaves_the_pupils_and_keeps_their_work(school, client_for):
    write(school.work, FOCUSED_ESSAY)
    client_for(school.teacher).post(reverse("withdraw", args=[school.assignment.pk]))
    page = reverse("write", args=[school.assignment.pk])
    assert client_for(school.pupil).get(page).status_code == 404
    Assignment.objects.get().recover()
    assert FOCUSED_ESSAY in client_for(school.pupil).get(page).text


def test_a_limit_on_checks_never_blocks_the_hand_in(school):
    assigning.change(school.assignment, try_limit=1)
    assert checked(school.work, DRIFTING_ESSAY) == checked(school.work, DRIFTING_ESSAY)
    with pytest.raises(Refused, match="used all your checks"):
        checked(school.work, FOCUSED_ESSAY)
    assert submissions.hand_in(school.work).text == FOCUSED_ESSAY


def test_the_live_grid_tells_the_five_states_apart(school, client_for):
    def states():
        return [row.live_state for row in rows_for(school.assignment)]

    assert states() == ["not_started", "not_started"]
    write(carl := open_work(school.assignment, school.classmate), FOCUSED_ESSAY)
    checked(school.work, DRIFTING_ESSAY)
    assert states() == ["writing", "drifting"]
    update(carl, active_at=timezone.now() - timedelta(minutes=10))
    submissions.hand_in(school.work)
    assert states() == ["stuck", "handed_in"]
    projected = (
        client_for(school.teacher).get(reverse("live", args=[school.assignment.pk]) + "?projector").text
    )
    assert "Stuck" in projected
    assert not any(giveaway in projected for giveaway in ("Zoë", "Carl", "/pupils/"))
