"""A made-up class that shows the product at work. Its texts are in demo.toml."""

import tomllib
from pathlib import Path
from typing import Any

from accounts.models import Role, User
from accounts.passwords import easy_password
from accounts.services import SignInCard, create_user, reset_password
from classroom import classes
from classroom.assigning import assign
from classroom.autosave import Edit
from classroom.models import SchoolClass
from classroom.rubrics import services as rubrics
from classroom.work import open_work
from essays import prompts, submissions
from essays.drafts import draft_of, save_draft
from jobs.runner import run_due_jobs
from paraphrase import attempts, exercises

TEACHER_USERNAME = "demo-teacher"


def create_demo() -> list[SignInCard]:
    demo = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    teacher = _demo_user(Role.TEACHER, "Teacher", TEACHER_USERNAME)
    pupils = {name: _demo_user(Role.PUPIL, name, f"demo-{name.lower()}") for name in demo["pupils"]}
    if not teacher.classes_taught.exists():
        school_class = classes.create_class(teacher, "Demo class")
        for pupil in pupils.values():
            classes.enrol(school_class, pupil)
        for prompt in demo["prompt"]:
            _add_essays(teacher, school_class, pupils, **prompt)
        _add_exercise(teacher, school_class, pupils, **demo["exercise"])
    return [reset_password(user) for user in (teacher, *pupils.values())]


def _demo_user(role: Role, first_name: str, username: str) -> User:
    existing = User.objects.filter(username=username, role=role, last_name="(demo)").first()
    return existing or create_user(role, first_name, "(demo)", easy_password(), username)


def _add_essays(
    teacher: User,
    school_class: SchoolClass,
    pupils: dict[str, User],
    work: list[dict[str, Any]],
    rubric: str = "",
    **prompt: Any,
) -> None:
    assignment = assign(prompts.create_prompt(teacher, **prompt), school_class, scale="10")
    if rubric:
        rubrics.attach(assignment, rubrics.starters()[rubric])
    for written in work:
        pupil_work = open_work(assignment, pupils[written["pupil"]])
        for text in written["drafts"]:
            save_draft(pupil_work, Edit(text.strip(), draft_of(pupil_work).revision))
            is_final = written.get("handed_in") and text == written["drafts"][-1]
            (submissions.hand_in if is_final else submissions.check)(pupil_work)
            run_due_jobs()


def _add_exercise(
    teacher: User, school_class: SchoolClass, pupils: dict[str, User], answers: dict[str, Any], **content: Any
) -> None:
    exercise = exercises.create_exercise(teacher, **content)
    assignment = assign(exercise, school_class)
    for name, tries_by_sentence in answers.items():
        work = open_work(assignment, pupils[name])
        for sentence, tries in zip(exercises.sentences_of(exercise.pk), tries_by_sentence, strict=False):
            for text in tries:
                attempts.save_answer(work, sentence, text)
                attempts.attempt(work, sentence, text)
    run_due_jobs()
