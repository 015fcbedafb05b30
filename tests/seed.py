"""Fills a running site's database. `python -m tests.seed` takes JSON on standard input and prints JSON."""

import json
import sys

import django

from tests.texts import PASSWORD, PROMPT, SOURCE


def seed(prompts):
    """A pupil for each of `prompts`, with that prompt open; those with the same one are a class."""
    from accounts.models import Role, User
    from accounts.services import create_user
    from classroom import classes
    from classroom.assigning import assign
    from classroom.work import open_work
    from essays.prompts import create_prompt

    teacher = create_user(Role.TEACHER, "Tess", "Test", PASSWORD)
    assignments = {
        text: assign(create_prompt(teacher, "Essay", text=text), classes.create_class(teacher, f"Class {n}"))
        for n, text in enumerate(dict.fromkeys(prompts))
    }
    for number, prompt in enumerate(prompts):
        username = f"{teacher.username}-pupil{number}"
        pupil = User.objects.create(
            username=username, first_name=username, role=Role.PUPIL, password=teacher.password
        )
        classes.enrol(assignments[prompt].school_class, pupil)
        yield [username, pupil.pk, open_work(assignments[prompt], pupil).pk]


def seed_lesson(size):
    """Two classes of pupils, each with their works. Every third is an exercise, with its sentences."""
    from accounts.models import User
    from classroom.assigning import assign
    from classroom.models import Work
    from classroom.work import open_work
    from paraphrase.exercises import create_exercise, sentences_of

    prompts = [PROMPT, f"{PROMPT} Use examples."]
    rows = list(seed([prompts[number % 2] for number in range(size["pupils"])]))
    essays = {work.pupil_id: work.assignment for work in Work.objects.filter(pk__in=[row[2] for row in rows])}
    exercise = create_exercise(essays[rows[0][1]].item.owner, "Animals", [SOURCE, "Owls hunt at night."])
    sentences, tasks = [one.pk for one in sentences_of(exercise.pk)], {}
    for essay in set(essays.values()):
        items = [(essay.item, []), (exercise, sentences), (essay.item, [])] * (size["tasks"] // 3 + 1)
        tasks[essay] = [(assign(item, essay.school_class), parts) for item, parts in items]
    for username, pk, _ in rows:
        pupil = User.objects.get(pk=pk)
        yield [username, pk, [(open_work(task, pupil).pk, parts) for task, parts in tasks[essays[pk]]]]


def retry_failed(_nothing):
    """As Retry on the Health page does."""
    from jobs.health import failed_jobs
    from jobs.queue import retry

    retry(failed_jobs())
    return []


def queue_bulk(essays):
    """Queues (work id, text) pairs for scoring, as an uploaded pile does."""
    from classroom.models import Work
    from essays.background import SCORE_SUBMISSION
    from essays.models import Submission
    from essays.prompts import version_for
    from jobs.models import Priority
    from jobs.queue import enqueue_many

    works = Work.objects.in_bulk({work_id for work_id, _ in essays})
    versions = {work_id: version_for(work.assignment) for work_id, work in works.items()}
    stored = Submission.objects.bulk_create(
        Submission(work_id=pk, version=versions[pk], text=text, word_count=len(text.split()), is_hand_in=True)
        for pk, text in essays
    )
    enqueue_many(SCORE_SUBMISSION.name, [one.pk for one in stored], Priority.BULK)
    return [one.pk for one in stored]


def try_every_method(text):
    """A teacher's comparison of the methods, which loads the models that a worker's start does not."""
    from essays.models import Prompt
    from essays.prompts import try_text

    return [try_text(Prompt.objects.latest("id"), text, compare_methods=True).pk]


def queue_long_job(kind):
    from jobs.models import Priority
    from jobs.queue import enqueue

    return [enqueue(kind, 1, Priority.TRAINING).pk]


if __name__ == "__main__":
    from django.db import transaction

    django.setup()
    steps = (seed, seed_lesson, retry_failed, queue_bulk, try_every_method, queue_long_job)
    step = {step.__name__: step for step in steps}[sys.argv[1]]
    argument = json.load(sys.stdin)
    with transaction.atomic():
        print(json.dumps(list(step(argument))))
