"""A pupil's home page and My progress."""

import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from classroom import assigning, marking
from classroom import work as works
from classroom.reports.progress import own_progress
from essays import prompts, submissions
from tests.actions import write
from tests.texts import PROMPT


def set_task(school, title, **rules):
    assignment = assigning.assign(prompts.create_prompt(school.teacher, title, text=PROMPT), school.group)
    assigning.change(assignment, opens_at=timezone.now() - timedelta(days=7), **rules)
    return works.open_work(assignment, school.pupil)


def handed_in(work, text="Dogs are loyal."):
    write(work, text)
    return submissions.hand_in(work)


def words_of(response):
    return " ".join(strip_tags(re.search("<main.*?</main>", response.text, re.S)[0]).split())


def test_the_home_page_shows_what_is_new_due_and_back(school, client_for):
    now = timezone.localtime()
    school.pupil.memberships.update(joined_at=now - timedelta(days=9))
    tomorrow = (now + timedelta(days=1)).replace(hour=9, minute=0)
    extended = set_task(school, "Rivers", due_at=now - timedelta(days=3))
    works.update(extended, extended_to=tomorrow)
    write(extended, "Rivers are wet.")
    set_task(school, "Volcanoes", due_at=(now - timedelta(days=1)).replace(hour=15, minute=0))
    returned = set_task(school, "Castles", due_at=tomorrow)
    handed_in(returned)
    marking.return_for_revision(returned)

    page = words_of(client_for(school.pupil).get("/"))
    assert "1 back from your teacher 1 to catch up on 1 due soon 1 new" in page
    assert "Next: Castles Back from your teacher Writing" in page
    assert "Volcanoes Was due yesterday, 15:00" in page
    assert "Rivers Due tomorrow, 09:00" in page
    assert "Pets New" in page


def test_progress_counts_tests_and_revisions_and_not_what_was_taken_back(school):
    handed_in(set_task(school, "Exam", holds_feedback=True), "One two three four five.")
    handed_in(revised := set_task(school, "Again"))
    marking.return_for_revision(revised)
    works.start_revision(revised)
    handed_in(school.work)
    assert own_progress(school.pupil).handed_in == 3
    works.undo_hand_in(school.work, school.teacher)
    progress = own_progress(school.pupil)
    assert (progress.handed_in, progress.words) == (2, 5 + 3 + 3)


def test_look_how_far_you_have_come_needs_a_draft_that_got_better(school, client_for):
    def heading_after(text, verdict):
        write(school.work, text)
        submissions.check(school.work).results.create(
            model_version="made-up", verdict=verdict, relevance=0.5, advisories=[], sentences=[], points=[]
        )
        return re.search("<h1>(.*)</h1>", client_for(school.pupil).get(reverse("my_progress")).text)[1]

    assert heading_after("Taxes rose.", "off_topic") == "My progress"
    assert heading_after("Pets help.", "on_topic") == "Look how far you have come"
