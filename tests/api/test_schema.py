import pytest
import schemathesis
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from api.tokens import create_token
from classroom.assigning import assign
from classroom.work import open_work
from paraphrase import attempts, exercises
from tests.actions import checked
from tests.texts import DRIFTING_ESSAY, SOURCE

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/submissions/{submission_id}/result/" in (tmp_path / "schema.yaml").read_text()


@pytest.fixture
def real_ids(transactional_db, school):
    """Random ids would only ever reach the 404."""
    exercise = exercises.create_exercise(school.teacher, "Beavers", [SOURCE])
    practice = open_work(assign(exercise, school.group), school.pupil)
    attempt = attempts.attempt(practice, exercise.sentences.get(), "Beavers build dams.")
    return {
        "submission_id": [checked(school.work, DRIFTING_ESSAY).pk],
        "attempt_id": [attempt.pk],
        "sentence": [attempt.sentence_id],
        "pupil": [school.pupil.pk],
        "prompt_id": [school.prompt.pk],
        "exercise_id": [exercise.pk],
        "item": [school.prompt.pk, exercise.pk],
        **dict.fromkeys(["class_id", "school_class"], (school.group.pk,)),
        **dict.fromkeys(["assignment_id", "assignment"], (school.assignment.pk, practice.assignment_id)),
    }


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(real_ids, school, settings):
    settings.API_REQUESTS_A_MINUTE = 10**6
    settings.ALLOWED_HOSTS = ["*"]
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    headers = {"Authorization": f"Bearer {create_token(school.teacher, 'test')}"}
    operations = [found.ok() for found in schema.get_all_operations()]
    for operation in sorted(operations, key=lambda one: one.method == "delete"):
        fuzz(operation, real_ids, headers)


def fuzz(operation, real_ids, headers):
    modes = st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode])

    @settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(modes, st.randoms(use_true_random=False))
    def run(case, random):
        for values in (case.path_parameters, case.body):
            for name in real_ids.keys() & values if isinstance(values, dict) else ():
                if random.random() < 0.9:
                    values[name] = random.choice(real_ids[name])
        case.call_and_validate(headers=headers, checks=CHECKS)

    run()
