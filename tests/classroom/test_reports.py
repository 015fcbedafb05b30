"""Results are stored by hand here, so that every figure can be worked out."""

import re

import pytest
from django.urls import reverse

from classroom import assigning, marking
from classroom import work as works
from classroom.reports.class_report import charts_for, counted_works
from classroom.reports.progress import own_progress
from essays import submissions
from essays.models import Result
from paraphrase import attempts, exercises
from paraphrase.progress import progress_of
from scoring.paraphrase.results import DIMENSIONS
from tests.actions import write

POINTS = ["Say why", "Give an example"]


def check(work, text, verdict, relevance, answered=(), send=submissions.check):
    write(work, text)
    label = "on" if verdict == "on_topic" else "off"
    return Result.objects.create(
        submission=send(work),
        verdict=verdict,
        relevance=relevance,
        advisories=[],
        sentences=[{"start": 0, "end": len(text), "relevance": relevance, "label": label}],
        points=[{"text": point, "sentence": 0 if point in answered else None} for point in POINTS],
    ).submission


def attempt(work, *scores):
    made = attempts.attempt(work, exercises.sentences_of(work.assignment.item_id).get(), f"Try {scores}.")
    blank = {"feedback": ["Go on."], "source_marks": [], "paraphrase_marks": [], "uncertainty": 0}
    made.results.create(**dict(zip(DIMENSIONS, scores, strict=True)), **blank)
    return made


def figures(school, key, assignment=None):
    charts = charts_for(counted_works(school.teacher, school.group, assignment), assignment)
    return {
        bar.label: bar.figure for chart in charts if chart.key == key for bar in chart.bars if bar.entries
    }


@pytest.fixture
def practice(school):
    exercise = exercises.create_exercise(school.teacher, "Owls", ["Owls hunt at night."])
    return works.open_work(assigning.assign(exercise, school.group), school.pupil)


@pytest.fixture
def other_work(school):
    return works.open_work(school.assignment, school.classmate)


def test_essay_charts_use_each_last_draft_and_the_teachers_corrections(school, other_work):
    check(school.work, "Taxes rose.", "off_topic", 0.1)
    check(school.work, "Pets help.", "on_topic", 0.9, answered=POINTS[:1])
    check(other_work, "Rain fell.", "drifts", 0.5)
    last = check(other_work, "Rain fell.", "drifts", 0.5, send=submissions.hand_in)
    assert figures(school, "relevance") == {"On topic": "1 of 2", "Drifts": "1 of 2"}
    assert list(figures(school, "points").items()) == [("Give an example", "2 of 2"), ("Say why", "1 of 2")]
    assert figures(school, "drafts") == {"Improved": "1 of 1"}  # the same text twice is one draft
    submissions.correct_highlight(last, 0, school.teacher, is_off_topic=False)
    assert figures(school, "relevance") == {"On topic": "2 of 2"}


def test_a_rescored_draft_counts_once_by_its_newest_result(school):
    submission = check(school.work, "Pets help.", "off_topic", 0.1)
    lists = {"advisories": [], "sentences": [], "points": []}
    submission.results.create(model_version="new", verdict="on_topic", relevance=0.9, **lists)
    assert (figures(school, "relevance"), figures(school, "drafts")) == ({"On topic": "1 of 1"}, {})


@pytest.mark.parametrize("how", ["excused", "left", "not_chosen", "withdrawn"])
def test_work_that_no_longer_counts_is_left_out(school, how):
    check(school.work, "Pets help.", "on_topic", 0.9)
    {
        "excused": lambda: assigning.excuse(school.work),
        "left": school.pupil.memberships.all().delete,
        "not_chosen": lambda: assigning.change(school.assignment, [school.classmate]),
        "withdrawn": school.assignment.move_to_bin,
    }[how]()
    assert figures(school, "relevance") == {}


def test_skills_are_turned_and_a_teachers_rating_counts(school, practice):
    first, _ = attempt(practice, 6, 6, 5, 2), attempt(practice, 5, 2, 3, 4)
    assert list(figures(school, "skills").values()) == ["5.0 out of 6", "5.0 out of 6", "4.0 out of 6"]
    assert figures(school, "tries") == {"Improved": "1 of 1"}
    attempts.rate(first, school.teacher, "quality", 6)
    attempts.rate(first, school.teacher, "lexical", 4)
    assert progress_of(practice)[0].best.pk == first.pk
    assert list(figures(school, "skills").values()) == ["6.0 out of 6", "3.0 out of 6", "2.0 out of 6"]
    assert figures(school, "tries") == {"Slipped": "1 of 1"}
    assert figures(school, "skills", school.assignment) == {}


def test_an_answer_about_something_else_earns_nothing_for_new_words(school, practice):
    attempt(practice, 1, 1, 1, 1)
    assert figures(school, "skills") == {"Same meaning": "1.0 out of 6"}


def test_every_bar_leads_to_its_pupils_and_on_to_marking(school, practice, other_work, client_for):
    check(school.work, "Taxes rose.", "off_topic", 0.1)
    check(school.work, "Pets help.", "on_topic", 0.9)
    attempt(practice, 6, 6, 5, 2), attempt(practice, 5, 2, 3, 4)
    client, url = client_for(school.teacher), reverse("class_report", args=[school.group.pk])
    for query, count in (({}, 8), ({"assignment": practice.assignment_id}, 4)):
        links = re.findall(r'<a class="bar" href="([^"]+)"', client.get(url, query).text)
        assert len(links) == count
        for link in links:
            (marking_url,) = re.findall(r'<th scope="row"><a href="([^"]+)"', client.get(link).text)
            assert client.get(marking_url).context["work"].pupil == school.pupil


@pytest.mark.parametrize("chosen", ["x", "-1", "9" * 30, "elsewhere"])
def test_the_report_takes_only_an_assignment_of_its_class(school, client_for, chosen):
    elsewhere = assigning.assign(school.prompt, school.other_group)
    query = {"assignment": elsewhere.pk if chosen == "elsewhere" else chosen}
    response = client_for(school.teacher).get(reverse("class_report", args=[school.group.pk]), query)
    assert response.status_code == 404


@pytest.fixture
def pupils_pages(school, client_for):
    """What the pupil reads, on screen and on paper."""
    printed = reverse("pupil_report", args=[school.group.pk, school.pupil.pk])
    visits = [(client_for(school.pupil), reverse("my_progress")), (client_for(school.teacher), printed)]
    return lambda: [re.search("<main.*?</main>", client.get(url).text, re.S)[0] for client, url in visits]


def test_a_pupil_sees_no_classmate_no_score_and_no_mark_before_its_release(school, other_work, pupils_pages):
    check(other_work, "Rain fell.", "drifts", 0.5)
    check(school.work, "Taxes rose.", "off_topic", 0.1)
    check(school.work, "Pets help.", "on_topic", 0.87, send=submissions.hand_in)
    before = pupils_pages()
    assert ["Better after redrafting" in page for page in before] == [True, False]
    assert not re.search("Carl|%|87", "".join(before))
    marking.set_mark(school.work, "Gold", "Lovely")
    assert pupils_pages() == before
    marking.release(school.work)
    assert all("Gold" in page for page in pupils_pages())


def test_held_back_work_shows_nothing_until_it_is_released(school, practice, pupils_pages):
    for work in (school.work, practice):
        assigning.change(work.assignment, holds_feedback=True)
    check(school.work, "Pets help.", "on_topic", 0.9, answered=POINTS, send=submissions.hand_in)
    attempt(practice, 6, 6, 5, 2), attempt(practice, 5, 2, 3, 5)
    attempts.hand_in(practice)
    assert own_progress(school.pupil).outcomes == []
    assert not re.search("(?i)good at|practise next|topic|better", "".join(pupils_pages()))
    marking.release(practice)
    assert own_progress(school.pupil).strengths == [
        "Keeping the meaning",
        "Using your own words",
        "Building a new sentence",
    ]
    assert "Better after trying again" in pupils_pages()[0]
