import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site import on_test_database, running_site

# Not localhost, so the browser treats the site as it would on a classroom's plain HTTP.
HOST = "classroom.test"
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic".split()


@pytest.fixture(scope="package")
def site(django_db_setup, tmp_path_factory):
    settings = on_test_database() | {"DRAFTLIGHT_ALLOWED_HOSTS": f"{HOST} 127.0.0.1"}
    with running_site(tmp_path_factory.mktemp("site"), **settings) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    names = (os.environ.get("DRAFTLIGHT_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Install Chromium, or set DRAFTLIGHT_CHROMIUM."
        )
    expect.set_options(timeout=45_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread
        arguments = [
            *QUIET,
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def new_device(browser, site, transactional_db):
    """Opens a browser of its own. A script error or a blocked inline style fails the test."""
    contexts, errors = [], []

    def open_device(width=1366, height=768):
        address = site.url.replace("127.0.0.1", HOST)
        context = browser.new_context(base_url=address, viewport={"width": width, "height": height})
        context.on("weberror", lambda problem: errors.append(str(problem.error)))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and errors.append(line.text)
        )
        contexts.append(context)
        return context.new_page()

    yield open_device
    for context in contexts:
        context.close()
    assert errors == []
