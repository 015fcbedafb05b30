from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from classroom import classes, marking
from classroom.models import Assignment, Membership
from classroom.work import open_work
from essays import submissions
from tests.actions import write
from tests.browser.steps import press, sign_in


@pytest.fixture
def page(new_device, school):
    """The teacher's, with an essay that is marked and was due an hour ago."""
    write(school.work, "I like dogs.")
    submissions.hand_in(school.work)
    marking.set_mark(school.work, "17", "")
    yesterday = timezone.now() - timedelta(days=1)
    Membership.objects.update(joined_at=yesterday)
    Assignment.objects.update(opens_at=yesterday, due_at=timezone.now() - timedelta(hours=1))
    page = sign_in(new_device(), school.teacher)
    page.on("dialog", lambda question: question.accept())
    return page


def expect_one_result(page, school_class):
    page.goto(reverse("gradebook", args=[school_class.pk]))
    row = page.get_by_role("row", name="Zoë")
    expect(row).to_contain_text("17")
    expect(row).not_to_contain_text("Missing")
    expect(page.get_by_role("columnheader", name="Pets")).to_have_count(1)


def test_withdraw_move_and_recover(page, school):
    club = classes.create_class(school.teacher, "Club")
    school.assignment.move_to_bin()
    page.goto(reverse("manage_pupil", args=[school.group.pk, school.pupil.pk]))
    page.locator("[name=target]").select_option(str(club.pk))
    press(page, "Move there")
    expect(page.get_by_text("has moved to Club")).to_be_visible()
    page.goto(reverse("bin"))
    page.get_by_role("listitem").filter(has_text="Year 5").get_by_role("button").click()
    expect(page.get_by_text("The bin is empty")).to_be_visible()
    expect_one_result(page, club)


def test_merge_an_abandoned_draft_with_a_marked_essay(page, school):
    write(open_work(school.assignment, school.classmate), "A start.")
    page.goto(reverse("manage_pupil", args=[school.group.pk, school.pupil.pk]))
    page.locator("[name=spare]").select_option(str(school.classmate.pk))
    press(page, "Merge into this account")
    expect(page.get_by_text("The accounts are merged")).to_be_visible()
    expect_one_result(page, school.group)
