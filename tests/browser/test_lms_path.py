"""Inside an LMS's frame, in a browser that gives the frame no cookies."""

import os
import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from accounts.models import Role
from accounts.services import create_user
from classroom import marking
from classroom.models import Work
from lms.models import SentMark
from tests.browser.conftest import HOST, QUIET
from tests.browser.steps import expect_saved, hand_in, press, sign_in
from tests.lms.platform import running_lms
from tests.texts import PASSWORD, PROMPT
from tests.waiting import eventually


@pytest.fixture
def lms(site):
    with running_lms() as lms:
        lms.get_registration().set_tool_key_set_url(f"{site.url}/lms/keys/")
        yield lms


@pytest.fixture
def new_page(browser, site, transactional_db):
    names = (os.environ.get("DRAFTLIGHT_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    strict = browser.browser_type.launch(
        executable_path=next(filter(None, map(shutil.which, names))),
        args=[*QUIET, "--no-proxy-server", "--test-third-party-cookie-phaseout", rules],
    )
    errors = []

    def open_page():
        context = strict.new_context(base_url=site.url.replace("127.0.0.1", HOST))
        context.set_default_timeout(90_000)
        context.on("weberror", lambda problem: errors.append(str(problem.error)))
        context.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        return context.new_page()

    yield open_page
    strict.close()
    assert errors == []


def open_from(course, url):
    course.goto(url)
    frame = course.frame_locator("iframe")
    assert frame.locator("body").evaluate("document.cookie = 'a=1; SameSite=None', document.cookie") == ""
    with course.context.expect_page() as opened:
        frame.get_by_role("link", name="Open Draftlight").click()
    return opened.value


def test_from_connecting_an_lms_to_a_mark_in_its_gradebook(new_page, lms):
    admin = sign_in(new_page(), create_user(Role.ADMIN, "Ada", "Test", PASSWORD))
    admin.goto("/admin/lms/")
    admin.get_by_label("Name").fill("Hill Moodle")
    admin.get_by_label("The LMS's address").fill(lms.url)
    press(admin, "Make a registration link")
    admin.goto(f"{lms.url}/manage?link={quote(admin.locator('#registration-link').inner_text())}")
    admin.frames[1].wait_for_load_state()
    admin.frame_locator("iframe").get_by_role("button", name="Finish").click()
    expect(admin).to_have_title("org.imsglobal.lti.close")

    course = new_page()
    chooser = open_from(course, f"{lms.url}/course?person=t1")
    press(chooser, "Start")
    chooser.get_by_label("Title").fill("Pets")
    chooser.get_by_label("What should pupils write?").fill(PROMPT)
    press(chooser, "Save and add")
    expect(course.frame_locator("iframe").get_by_text("Added Pets")).to_be_visible()

    pupils_course, activity = new_page(), f"{lms.url}/course?person=p1&activity=0"
    pupil = open_from(pupils_course, activity)
    editor = pupil.get_by_role("textbox", name="Your writing")
    expect(editor).to_be_editable()
    pupil.context.clear_cookies(name="draftlight_session")
    editor.fill("My dog is the best pet, because he is kind and he plays with me every day.")
    expect(pupil.get_by_text("Please sign in again")).to_be_visible()
    second_tab = open_from(pupils_course, activity)
    expect(pupil.get_by_text("Please sign in again")).to_be_hidden()
    second_tab.close()
    expect_saved(pupil)
    hand_in(pupil)
    work = eventually(Work.objects.exclude(handed_in_at=None).first)

    teacher = chooser
    teacher.goto(lms.click("t1", activity=0))  # with no frame, it needs no click
    expect(teacher.get_by_text("Released marks go to Hill Moodle")).to_be_visible()
    eventually(lambda: work.assignment.school_class.pupils.count() == 3)
    marking.set_mark(work, "8", "")
    lms.faults["/scores"] = (503, {})
    teacher.reload()
    press(teacher, "Release 1 mark")
    eventually(SentMark.objects.exclude(problem="").exists)
    teacher.reload()
    expect(teacher.get_by_text("1 mark did not reach Hill Moodle")).to_be_visible()
    lms.faults.clear()
    press(teacher, "Try again now")
    eventually(lambda: lms.gradebook == {"p1": 8})
