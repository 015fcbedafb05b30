"""What a browser does during a launch, without the browser."""

from urllib.parse import parse_qsl, urlsplit

from django.test import Client
from django.utils import timezone

from jobs.models import Job
from jobs.runner import run_due_jobs
from lms.models import Identity, SentMark
from tests.texts import PROMPT


def new_browser(user=None):
    browser = Client(headers={"Host": "localhost"})
    if user:
        browser.force_login(user)
    return browser


def begin(lms, browser, person, course="5b", activity=0, **changes):
    """Returns what the LMS would post."""
    asked = browser.get("/lms/begin/?" + urlsplit(lms.click(person, course, activity)).query)
    return lms.launch_for(dict(parse_qsl(urlsplit(asked["Location"]).query)), **changes)


def arrive(browser, posted):
    """The answer to the post, or else to the page that it leads to. No cookie comes with the post."""
    answer = new_browser().post("/lms/launch/", posted)
    return browser.get(answer["Location"]) if answer.status_code == 302 else answer


def address_of(answer):
    return answer.wsgi_request.get_full_path()


def click(lms, person, course="5b", activity=0, browser=None, **changes):
    browser = browser or new_browser()
    answer = arrive(browser, begin(lms, browser, person, course, activity, **changes))
    if "This is your first visit" in answer.text:
        return browser.post(address_of(answer), {"start": ""})
    return answer


def add_activity(lms, top_mark="10"):
    asked = click(lms, "t1", activity=None)
    task = {"write": "", "write-title": "Pets", "write-text": PROMPT, "write-top_mark": top_mark}
    answer = asked.client.post(asked["Location"], task, follow=True).context["answer"]
    lms.take_choice(answer["jwt"])


def account(person):
    return Identity.objects.get(subject=person).user


def work_off(*, later=False):
    """Runs the LMS's jobs; `later`, also those that wait for another try."""
    Job.objects.exclude(kind__startswith="lms.").delete()
    if later:
        SentMark.objects.exclude(next_try_at=None).update(next_try_at=timezone.now())
        Job.objects.update(due_at=timezone.now())
    run_due_jobs()
    assert not Job.objects.exclude(error="").exists()
