"""Every route, as everyone. A new route fails here until it has a rule."""

from types import SimpleNamespace

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from accounts.links import invite
from accounts.models import Role
from tests.actions import checked, write
from tests.texts import DRIFTING_ESSAY

PEOPLE = {"stranger", "pupil", "classmate", "other_pupil", "teacher", "other_teacher", "admin"}
RULES = {
    frozenset(PEOPLE): "sign_in sign_out session welcome join",
    frozenset(PEOPLE - {"stranger"}): "home",
    frozenset({"pupil", "classmate", "other_pupil"}): "join_another",
    frozenset({"pupil", "classmate"}): "write",
    frozenset({"pupil"}): """
        save_draft check_essay hand_in_essay essay_history draft_version past_submission essay_feedback
        object_to_highlight
    """,
    frozenset({"teacher", "other_teacher", "admin"}): "change_password new_class prompts new_prompt",
    frozenset({"teacher"}): """
        class add_pupils new_password reopen_work prompt edit_prompt top_words edit_points prompt_trial
        assign_prompt essay_assignment essay_work rescore_essay correct_highlight
    """,
    frozenset({"admin"}): "teachers",
}
ALLOWED = {name: people for people, names in RULES.items() for name in names.split()}
MARKUP = '<script>alert("x")</script>'


def routes(patterns=None, inherited=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, arguments)
        else:
            yield pattern.name, arguments


@pytest.fixture
def urls(school):
    """An address for every route, among rows that all have markup in their text."""
    for row in (school.pupil, school.teacher):
        row.last_name = MARKUP
        row.save()
    school.group.name = school.assignment.title = school.prompt.title = MARKUP
    for row in (school.group, school.assignment, school.prompt):
        row.save()
    write(school.work, MARKUP)
    submission = checked(school.work, f"{DRIFTING_ESSAY} {MARKUP}")
    ids = SimpleNamespace(
        token=invite(Role.TEACHER).split("/")[-2],
        class_id=school.group.pk,
        pupil_id=school.pupil.pk,
        prompt_id=school.prompt.pk,
        assignment_id=school.assignment.pk,
        work_id=school.work.pk,
        submission_id=submission.pk,
        version_id=school.work.draft.versions.first().pk,
        index=0,
    )
    return [(name, reverse(name, kwargs={key: getattr(ids, key) for key in keys})) for name, keys in routes()]


def test_every_route_has_a_rule():
    assert {name for name, _ in routes()} == set(ALLOWED)


def is_turned_away(response):
    return response.status_code in (401, 403, 404) or "/sign-in/?next=" in response.get("Location", "")


@pytest.mark.parametrize("person", sorted(PEOPLE))
def test_only_those_in_the_rule_get_in_and_markup_stays_text(school, urls, client_for, person):
    for name, url in urls:
        for method in ("get", "post"):
            with transaction.atomic():
                response = getattr(client_for(getattr(school, person, None)), method)(url)
                transaction.set_rollback(True)
            if response.status_code != 405:
                assert is_turned_away(response) == (person not in ALLOWED[name]), f"{method} {url}"
            if "html" in response.get("Content-Type", ""):
                assert MARKUP not in response.text, f"{method} {url}"
