import os
import random

import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from api.reference import openapi_schema
from tests.api.fuzzing import Caller, real_ids, served
from tests.released import interface

# Of each operation: that many random cases, and three times as many of those at the schema's edges.
EXAMPLES = int(os.environ.get("DRAFTLIGHT_TEST_API_EXAMPLES", 2))
MODES = list(schemathesis.GenerationMode)
FOR_TEACHERS = ("/prompts/", "/exercises/", "/pupils/", "/rubrics/")
PUPILS_SEND = ("/submissions/", "/attempts/", "/hand-in/")


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/submissions/{submission_id}/result/" in (tmp_path / "schema.yaml").read_text()


def test_the_schema_gives_lengths():
    shapes = openapi_schema()["components"]["schemas"]
    title = shapes["Prompt"]["properties"]["title"]
    assert (title["minLength"], title["maxLength"]) == (1, 120)
    assert shapes["NewAttempt"]["properties"]["text"]["minLength"] == 1
    assert "minLength" not in shapes["Prompt"]["properties"]["passage"]


def test_a_patch_requires_nothing_but_the_word_of_a_meaning():
    patches = " ".join(words for name, words in interface.api().items() if name.startswith("PATCH"))
    assert [word for word in patches.split() if word[:5] + word[-1] == "body.!"] == ["body.meanings.word!"]


def test_schemathesis_finds_no_mismatch_and_every_operation_succeeds(school, settings):
    settings.API_REQUESTS_A_MINUTE, settings.ALLOWED_HOSTS = 10**6, ["*"]
    ids = real_ids(school)
    teacher, pupil = Caller(school.teacher, ids), Caller(school.pupil, ids)
    with served() as schema:
        for operation in (found.ok() for found in schema.get_all_operations()):
            cases = [*edge_cases(operation), *random_cases(operation)]
            for caller in [teacher, pupil] if is_for_pupils(operation) else [teacher]:
                replies = [caller.send(case) for case in [caller.plain_case(operation), *cases]]
                assert any(map(has_content, replies)), f"{caller.user.role}: {operation.label}"


def is_for_pupils(operation):
    if operation.method != "get":
        return operation.path.endswith(PUPILS_SEND)
    return "/pictures/" in operation.path or not any(part in operation.path for part in FOR_TEACHERS)


def has_content(reply):
    """An empty list, or a result that is still awaited, would prove nothing about a shape."""
    body = reply.json() if reply.content.startswith(b"{") else {}
    return reply.status_code < 300 and body.get("count") != 0 and body.get("state", "done") == "done"


def edge_cases(operation):
    config = operation.schema.config.generation
    cases = list(
        operation.schema.iter_coverage_cases(operation, generation_modes=MODES, generation_config=config)
    )
    return random.Random(0).sample(cases, min(len(cases), 3 * EXAMPLES))


def random_cases(operation):
    cases = []

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in MODES]))
    def collect(case):
        cases.append(case)

    collect()
    return cases
