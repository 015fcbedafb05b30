"""An app that only the fault tests install. A word in an essay makes the site's process misbehave.

It tells the test what it does by lines in files, in the folder SABOTEUR_NOTES.
"""

import os
import re
import signal
import time
from dataclasses import replace
from pathlib import Path

from celery.signals import task_prerun
from django.apps import AppConfig
from django.db import transaction
from django.db.models.signals import post_save


def path_of(name):
    return Path(os.environ["SABOTEUR_NOTES"], name)


def note(name, line=""):
    with path_of(name).open("a") as file:
        print(line, file=file)


def stall_once(name):
    """The first process to come here gives its id, and waits until the test lets it go."""
    if not path_of(name).exists():
        note(name, os.getpid())
        while not path_of(f"{name}.go").exists():
            time.sleep(0.05)


def sabotaged(score):
    def run(submission_id, progress):
        from essays.models import Submission

        text = Submission.objects.get(pk=submission_id).text
        if "RAISE" in text:
            raise ValueError(text)
        if "DIE" in text:
            os.kill(os.getpid(), signal.SIGKILL)
        if "SLOW" in text:
            time.sleep(0.5)
        save = score(submission_id, progress)
        if stall := re.search(r"STALL\w+", text):
            stall_once(stall[0])  # with a result in hand; before that, a lost lease would stop the job
        note(f"scored-{submission_id}")
        return lambda: (save(), note(f"stored-{submission_id}"))

    return run


def in_request(instance, **_signal):
    if "BREAK" in instance.text:
        raise ValueError(instance.text)
    if "UNCOMMITTED" in instance.text:
        stall_once("UNCOMMITTED")
    if "UNANSWERED" in instance.text:
        transaction.on_commit(lambda: stall_once("UNANSWERED"))


def long_job(_target, _progress):
    stall_once("LONG")
    return lambda: None


def note_wakeup(**_signal):
    note("wake-ups")


class Saboteur(AppConfig):
    name = "tests.faults"

    def ready(self):
        from essays.background import SCORE_SUBMISSION
        from jobs.kinds import KINDS, JobKind, register

        for kind in list(KINDS.values()):
            register(replace(kind, warm_up=None))  # a restarted worker loads only what these tests use
        register(replace(SCORE_SUBMISSION, run=sabotaged(SCORE_SUBMISSION.run)))
        register(JobKind("long", long_job))
        post_save.connect(in_request, "essays.Submission")
        task_prerun.connect(note_wakeup)
