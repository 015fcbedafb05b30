"""Sends schemathesis's cases to a school where every resource has a row."""

from contextlib import contextmanager

import jsonschema
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from schemathesis.checks import CHECKS, load_all_checks

from api.tokens import create_token
from classroom import marking
from classroom.assigning import assign
from classroom.rubrics import services
from classroom.rubrics.grid import Criterion, Grid, Level
from classroom.work import open_work
from essays import prompts, submissions
from jobs.runner import run_due_jobs
from paraphrase import attempts, exercises
from tests.actions import checked, write
from tests.pictures import a_picture
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, GOOD_PARAPHRASE, PROMPT, SOURCE

# Well-formed, but against a rule that no schema can state: a text without words, work that is closed.
ANSWERS_TO_VALID_DATA = ["2xx", "403", "404", "422"]
PLAIN_BODIES = {
    "prompts": {"title": "Pets", "text": PROMPT},
    "exercises": {"title": "Dams", "sentences": [{"text": SOURCE}]},
    "classes": {"name": "Year 8", "first_name": "Mia"},
    "assignments": {"school_class": 1, "item": 1},
    "submissions": {"assignment": 1, "text": FOCUSED_ESSAY},
    "attempts": {"assignment": 1, "sentence": 1, "text": "Beavers build dams."},
    "work": {"assignment": 1},
}
GRID = Grid("Essay", (Level("Starting", 1), Level("Secure", 2)), (Criterion("Ideas", ("One", "Several")),))


def real_ids(school):
    """By path, with `None` for all. Random ids would only ever reach the 404."""
    exercise = exercises.create_exercise(school.teacher, "Beavers", [SOURCE])
    practice = open_work(assign(exercise, school.group), school.pupil)
    attempt = attempts.attempt(practice, exercise.sentences.get(), GOOD_PARAPHRASE)
    pictured = prompts.create_prompt(school.teacher, "Kites", text=PROMPT, pictures=[picture := a_picture()])
    submission = checked(school.work, DRIFTING_ESSAY)
    marked = open_work(assign(pictured, school.group), school.pupil)
    write(marked, DRIFTING_ESSAY)
    judge(school, marked, submissions.hand_in(marked))
    spare = prompts.create_prompt(school.teacher, "Spare", text=PROMPT)  # what is assigned cannot be deleted
    run_due_jobs()
    return {
        None: {
            "submission_id": submission.pk,
            "attempt_id": attempt.pk,
            "sentence": attempt.sentence_id,
            "pupil": school.pupil.pk,
            "prompt_id": spare.pk,
            "checksum": picture.checksum,
            "exercise_id": exercises.create_exercise(school.teacher, "Dams", [SOURCE]).pk,
            "page": 1,
            "item": school.prompt.pk,
            **dict.fromkeys(["class_id", "school_class"], school.group.pk),
            **dict.fromkeys(["assignment_id", "assignment"], school.assignment.pk),
        },
        "/api/v1/attempts/": {"assignment": practice.assignment_id},
        "/api/v1/prompts/{prompt_id}/pictures/{checksum}/": {"prompt_id": pictured.pk},
        "/api/v1/marks/": {"assignment": marked.assignment_id},
        "/api/v1/comments/": {"assignment": marked.assignment_id},
        "/api/v1/assignments/{assignment_id}/task/": {"assignment_id": practice.assignment_id},
    }


def judge(school, work, hand_in):
    services.attach(work.assignment, GRID, services.save_rubric(school.teacher, GRID))
    marking.add_comment(work, school.teacher, f"{hand_in.pk}:2-7", "Tense")
    marking.set_mark(work, "B", "Good.", school.teacher)
    marking.release(work)


@contextmanager
def served():
    """The schema, with a site that keeps the test's transaction open, as Django's own test client does."""
    config = schemathesis.Config.from_dict(
        {
            "checks": {"positive_data_acceptance": {"expected-statuses": ANSWERS_TO_VALID_DATA}},
            "generation": {"with-security-parameters": False},
        }
    )
    load_all_checks()
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application(), config=config)
    finally:
        for signal in (signals.request_started, signals.request_finished):
            signal.connect(close_old_connections)


class Caller:
    def __init__(self, user, ids):
        self.user, self.ids = user, ids
        self.headers = {"Authorization": f"Bearer {create_token(user, 'test')}"}

    def plain_case(self, operation):
        """What a real client would send: made-up text is seldom a prompt or an essay."""
        case = operation.Case(path_parameters={one.name: 1 for one in operation.path_parameters})
        if operation.body:
            case.body = dict(PLAIN_BODIES[operation.path.split("/")[3]])
            case.media_type = "application/json"
        return case

    def send(self, case):
        """The reply, which has passed every check. Whatever the request changed is undone."""
        self._use_real_ids(case)
        with transaction.atomic():
            reply = case.call(headers=self.headers)
            excused = (
                CHECKS.get_by_names(["negative_data_rejection"])
                if reply.status_code < 300 and is_only_loose(case)
                else []
            )
            case.validate_response(reply, headers=self.headers, excluded_checks=excused)
            transaction.set_rollback(True)
        return reply

    def _use_real_ids(self, case):
        """A value that is wrong on purpose stays wrong."""
        ids = self.ids[None] | self.ids.get(case.path, {})
        if (
            self.user.can_teach and isinstance(case.body, dict) and "assignment" in case.body
        ):  # theirs to name
            case.body.setdefault("pupil", 1)
        for values in (case.path_parameters, case.query, case.body):
            for name in ids.keys() & values if isinstance(values, dict) else ():
                if is_an_id(values[name]) or (name == "checksum" and values is case.path_parameters):
                    values[name] = ids[name]


def is_an_id(value):
    return type(value) is int and 0 < value < 2**31


def is_only_loose(case):
    """Released clients may send "7" for 7, 10 for "10" or 1 for true, what is read only, any `page_size`."""
    faults = []
    for body in case.operation.body if isinstance(case.body, dict) else ():
        faults = list(jsonschema.Draft4Validator(body.validation_schema).iter_errors(case.body))
    if faults:
        return all(map(is_tolerated, faults))
    return "page_size" in (case.query or {})


def is_tolerated(fault):
    if fault.validator == "not":  # how schemathesis says "read only"
        return True
    if fault.validator == "anyOf":  # a type, or null
        return any(map(is_tolerated, fault.context))
    return (
        fault.validator == "type"
        and isinstance(fault.instance, str | int | float)
        and fault.validator_value != "null"
    )
