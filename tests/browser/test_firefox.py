"""The main writing path in Firefox. Playwright drives only its own build, so this uses Mozilla's driver."""

import os
import shutil
import socket

import pytest
from django.urls import reverse
from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from tests.texts import DRIFTING_ESSAY, PASSWORD, TANGENT

# Firefox's own services get no address, as on a school's closed network.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


@pytest.fixture
def firefox(tmp_path):
    path = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install Firefox.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path / "firefox.log")
    driver = Marionette(
        bin=path, port=port, headless=True, prefs=OFFLINE, gecko_log=log, workspace=str(tmp_path)
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=850)
        yield driver
    finally:
        driver.cleanup()


def test_sign_in_write_check_mend_and_hand_in(site, transactional_db, school, firefox):
    def find(selector, words=""):
        def shown(_):
            found = firefox.find_elements(By.CSS_SELECTOR, selector)
            return next((one for one in found if words in one.get_property("textContent")), None)

        wait = Wait(firefox, timeout=90, interval=0.3, ignored_exceptions=errors.StaleElementException)
        return wait.until(shown, message=f"No {selector} with {words!r}")

    firefox.navigate(f"{site.url}/sign-in/")
    assert not find("#old-browser").is_displayed()
    find("[name=username]").send_keys(school.pupil.username)
    find("[name=password]").send_keys(PASSWORD)
    find("form button", "Sign in").click()
    find("h1", "Hello")
    firefox.navigate(site.url + reverse("write", args=[school.assignment.pk]))
    find("#essay:not([readonly])").send_keys(f"{DRIFTING_ESSAY} My pet is my frend")
    find("#save-state", "Saved")
    find("#check").click()
    find("#highlights mark", TANGENT)
    find("#highlights [data-layer=language]", "frend")
    find("[data-hint]:not([hidden]) .hint-words", "frend").click()
    find("#bubble:not(:empty)")
    find("#essay").send_keys("\ue003" * len("end") + "iend.")  # Backspace
    assert firefox.find_elements(By.CSS_SELECTOR, "#highlights [data-kind=spelling]") == []
    find("#hand-in").click()
    find("#confirm-hand-in").click()
    find(".notice", "Handed in. Well done!")
    assert school.work.submissions.get(is_hand_in=True).text == f"{DRIFTING_ESSAY} My pet is my friend."
