"""What a lesson adds to the database and to a backup, and what a school's year then needs.

    ./run python benchmarks/disk.py CORPUS_DIR/essays/ellipse

In a lesson a pupil types a real essay over 40 minutes, checks it three times and hands it in. The teacher
comments on it, marks it and releases the mark. The real models give the results and hints.
"""

import argparse
import os
import tempfile
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from statistics import mean
from typing import Any

import django

LESSON = timedelta(minutes=40)
SAVES = 40  # a real pupil's hundreds leave no more behind: only one text in three minutes is kept
CHECKS_AFTER_SAVES = (20, 30, 38)
SCHOOL_PUPILS = 1_000
LESSONS_A_YEAR = 40  # one a week


@dataclass(frozen=True)
class Sizes:
    database: float
    backup: float


def sizes() -> Sizes:
    """In bytes. What was read ahead has a bound of its own, and is not counted."""
    from django.conf import settings
    from django.db import connection

    from dashboard.backup import saving

    with connection.cursor() as cursor:
        tables = "sqlite_master JOIN dbstat USING (name)"
        cursor.execute(f"SELECT SUM(pgsize) FROM {tables} WHERE tbl_name != 'essays_readingnote'")
        return Sizes(cursor.fetchone()[0], saving.save("manual", settings.DATA_DIR).stat().st_size)


class SchoolClass:
    def __init__(self, size: int) -> None:
        from accounts.models import Role, User
        from classroom import classes

        self.teacher = User.objects.create(username="teacher", role=Role.TEACHER)
        self.group = classes.create_class(self.teacher, "Class")
        self.pupils = [User.objects.create(username=f"pupil{n}", role=Role.PUPIL) for n in range(size)]
        for pupil in self.pupils:
            classes.enrol(self.group, pupil)

    def have_lesson(self, task: str, texts: list[str]) -> None:
        from classroom import assigning, marking
        from classroom.work import open_work
        from essays import prompts

        prompt = prompts.create_prompt(self.teacher, "Essay", text=task)
        assignment = assigning.assign(prompt, self.group, scale="10")
        for pupil, text in zip(self.pupils, texts, strict=True):
            hand_in_id = write(work := open_work(assignment, pupil), text)
            for sentence in range(2):
                marking.add_comment(
                    work, self.teacher, f"{hand_in_id}-{sentence}", "Can you give an example?"
                )
            marking.set_mark(work, "7", "A clear opinion. Next time, link your paragraphs.", self.teacher)
            marking.release(work)


def write(work: Any, text: str) -> int:
    """The id of the hand-in."""
    from django.db.models import F, QuerySet

    from classroom.autosave import Edit
    from essays import submissions
    from essays.drafts import draft_of, save_draft
    from jobs.runner import run_due_jobs

    for save in range(1, SAVES + 1):
        draft = draft_of(work)
        save_draft(work, Edit(text[: len(text) * save // SAVES], draft.revision, "tab", save))
        # Time passes. A version's own `update` refuses any change.
        QuerySet.update(draft.versions.all(), created_at=F("created_at") - LESSON / SAVES)
        if save in CHECKS_AFTER_SAVES:
            submissions.check(work)
            run_due_jobs()
    hand_in = submissions.hand_in(work)
    run_due_jobs()
    return hand_in.pk


def report(lesson: Sizes) -> None:
    from dashboard.backup.saving import KEPT

    lessons, backups = SCHOOL_PUPILS * LESSONS_A_YEAR, sum(KEPT.values())
    database, backup = lesson.database * lessons / 1e9, lesson.backup * lessons / 1e9
    print(f"A pupil's lesson: {lesson.database / 1e3:.0f} KB, and {lesson.backup / 1e3:.1f} KB of a backup")
    print(f"{SCHOOL_PUPILS:,} pupils, {LESSONS_A_YEAR} lessons: {database:.1f} GB, a backup {backup:.2f}")
    print(f"With the {backups} backups that are kept at most: {database + backups * backup:.1f} GB")
    print(f"And with room to erase a pupil on SQLite: {3 * database + backups * backup:.1f} GB")


def main() -> None:
    from django.core.management import call_command

    from essays.models import HintList, Result, Submission
    from scoring.lab import read_essay_corpus

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pupils", type=int, default=10)
    parser.add_argument("--lessons", type=int, default=3, help="after a first one, which is not measured")
    options = parser.parse_args()
    corpus = read_essay_corpus(options.corpus)
    answers = {key: [one.text for one in corpus.essays if one.prompt_id == key] for key in corpus.prompts}
    tasks = [
        (corpus.prompts[key], texts[: options.pupils])
        for key, texts in answers.items()
        if len(texts) >= options.pupils
    ]
    first, *measured = tasks[: options.lessons + 1]

    call_command("migrate", verbosity=0)
    group = SchoolClass(options.pupils)
    group.have_lesson(*first)  # fills the page that each empty table starts with
    before = sizes()
    for task in measured:
        group.have_lesson(*task)
    after, essays = sizes(), [text for _, texts in measured for text in texts]
    assert Submission.objects.count() == Result.objects.count() == HintList.objects.count(), "A job failed."
    print(f"{len(essays)} essays of {mean(len(text.split()) for text in essays):.0f} words on average")
    report(
        Sizes((after.database - before.database) / len(essays), (after.backup - before.backup) / len(essays))
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DRAFTLIGHT_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "draftlight.settings"}
        for name in ("DATABASE_URL", "REDIS_URL"):  # never a school's real services
            os.environ.pop(name, None)
        django.setup()
        main()
