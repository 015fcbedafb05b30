import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.library import items
from classroom.library.starters import AGES, GENRES, starters
from classroom.models import MAX_TITLE_CHARS
from classroom.views.library import PAGE_SIZE
from essays.models import Prompt
from essays.prompts import create_prompt, edit_prompt
from jobs.runner import run_due_jobs
from paraphrase.exercises import create_exercise


def titles(client, route="library", **query):
    return [item.title for item in client.get(reverse(route), query).context["items"]]


def test_an_empty_library_leads_to_a_starter(school, client_for):
    client = client_for(school.other_teacher)
    assert "Browse the starters" in client.get(reverse("library")).text
    assert "This is your own copy" in client.post(reverse("starter", args=["the-moon"]), follow=True).text
    assert titles(client) == ["The Moon"]
    assert client.get(reverse("starter", args=["no-such-thing"])).status_code == 404


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "CAFE"}, ["Łódź", "Café life"]),
        ({"q": "cafe\u0301 lodz"}, ["Łódź"]),
        ({"q": "café", "kind": "essay"}, ["Café life"]),
        ({"q": "%"}, []),
        ({"q": "\x00", "kind": "\x00", "page": "x"}, ["Łódź", "Café life", "Pets"]),
    ],
)
def test_search_is_blind_to_accents_and_capitals(school, client_for, query, found):
    create_prompt(school.teacher, "Café life", text="Describe a waiter's day.")
    create_exercise(school.teacher, "Łódź", ["The city has a CAFÉ."])
    assert titles(client_for(school.teacher), **query) == found


def test_starters_are_filtered(school, client_for):
    found = titles(client_for(school.teacher), "starter_library", kind="essay", age="9-11", genre="story")
    assert found == ["The lost dog", "Treasure island"]


def test_a_colleague_reads_and_copies_but_never_changes(school, client_for):
    owner, colleague, pk = client_for(school.teacher), client_for(school.other_teacher), school.prompt.pk
    assert colleague.get(reverse("shared_item", args=[pk])).status_code == 404
    owner.post(reverse("share_item", args=[pk]))
    assert (titles(colleague, "shared_library"), titles(owner, "shared_library")) == (["Pets"], [])
    assert colleague.get(reverse("shared_item", args=[pk])).status_code == 200
    for route in ("edit_prompt", "top_words", "edit_points", "share_item", "delete_item", "assign"):
        assert colleague.post(reverse(route, args=[pk])).status_code == 404

    colleague.post(reverse("copy_item", args=[pk]))
    copy = Prompt.objects.get(owner=school.other_teacher)
    assert not copy.is_shared
    assert items.content_of(copy) == items.content_of(school.prompt)
    edit_prompt(copy, text="Describe a storm.")
    assert "storm" not in school.prompt.current_version().text

    owner.post(reverse("share_item", args=[pk]), {"stop": 1})
    assert (titles(colleague, "shared_library"), titles(colleague)) == ([], ["Pets"])
    assert colleague.post(reverse("copy_item", args=[pk])).status_code == 404


def test_a_duplicate_of_the_longest_title_fits(school):
    exercise = create_exercise(school.teacher, "x" * MAX_TITLE_CHARS, ["Owls hunt."])
    assert items.copy(exercise, school.teacher).title.endswith("x (copy)")


def test_an_item_goes_to_the_bin_once_no_running_class_needs_it(school, client_for):
    client, url = client_for(school.teacher), reverse("delete_item", args=[school.prompt.pk])
    items.share(school.prompt)
    assert "is assigned to Year 5" in client.post(url, follow=True).text
    school.group.archived_at = timezone.now()
    school.group.save()
    client.post(url)
    assert titles(client) == titles(client_for(school.other_teacher), "shared_library") == []
    school.prompt.recover()
    assert titles(client) == ["Pets"]


def test_pages_hold_everything_once_in_a_fixed_number_of_queries(school, client_for):
    client = client_for(school.other_teacher)

    def queries_after_adding(numbers):
        for number in numbers:
            for owner in (school.teacher, school.other_teacher):
                items.share(create_prompt(owner, f"Prompt {number}", text="Describe a storm."))
                items.share(create_exercise(owner, f"Exercise {number}", ["Owls hunt."]))
        with CaptureQueriesContext(connection) as queries:
            for route in ("library", "shared_library", "export_library"):
                client.get(reverse(route))
        return len(queries)

    assert queries_after_adding([0]) == queries_after_adding(range(1, PAGE_SIZE))
    assert len({*titles(client), *titles(client, page=2)}) == 2 * PAGE_SIZE


def test_starters_cover_every_age_and_genre():
    prompts = [one for one in starters().values() if one.work_kind.noun == "prompt"]
    assert (len(prompts), len(starters())) == (32, 42)  # as docs/library.md says; a repeated title loses one
    assert {(one.age, one.genre) for one in prompts} == {(age, genre) for age in AGES for genre in GENRES}


def test_every_starter_imports_whole_and_has_a_topic(school, client_for):
    client = client_for(school.teacher)
    copies = [(starter, starter.copy_for(school.teacher)) for starter in starters().values()]
    run_due_jobs()
    for starter, copy in copies:
        assert starter.content.items() <= items.content_of(copy).items(), starter.title
        preview = client.get(reverse("starter", args=[starter.slug])).text
        for word in starter.content.get("added_words", []) + starter.content.get("kept_terms", []):
            assert word in preview
        if isinstance(copy, Prompt):
            version = copy.current_version()
            assert version.analysis.has_topic and len(version.top_words) >= 15, starter.title
        else:
            assert all(one.model_answer and one.text in copy.passage for one in copy.sentences.all())
