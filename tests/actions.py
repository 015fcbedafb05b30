"""Steps that tests take on a pupil's behalf."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.urls import reverse

from classroom.autosave import Edit
from essays import submissions
from essays.drafts import draft_of, save_draft
from jobs.models import Job
from jobs.runner import run_due_jobs
from tests.waiting import eventually as eventually


def write(work, text):
    save_draft(work, Edit(text, draft_of(work).revision))


def finish_jobs():
    """Also those that a running site's worker got to first."""
    run_due_jobs()
    eventually(lambda: not Job.objects.filter(state=Job.State.RUNNING).exists(), 120)


def checked(work, text):
    write(work, text)
    submission = submissions.check(work)
    finish_jobs()
    return submission


def post_text(client, route, work, text, **edit):
    edit = {"text": text, "base_revision": draft_of(work).revision, **edit}
    return client.post(reverse(route, args=[work.pk]), edit, content_type="application/json")


def at_once(action, times):
    """Runs `action(n)` in that many threads, each with its own database connection."""
    ready = threading.Barrier(times)

    def run(number):
        try:
            ready.wait()
            return action(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(run, range(times)))
