"""Takes the pictures in docs/images from the demo class: `./run python docs/screenshots.py`."""

import re
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.browser.steps import follow, sign_in
from tests.site import Site, running_site, start
from tests.waiting import eventually

IMAGES = Path(__file__).parent / "images"
ESSAY, EXERCISE = "A garden for our school", "How bees live"


def signed_in(browser: Browser, site: Site, username: str) -> Page:
    password = re.search(rf"{username}\s+password: (\S+)", site.output)[1]
    page = browser.new_page(base_url=site.url)
    return sign_in(page, username, password)


def shoot(page: Page, name: str, *links: str, height: int = 720) -> None:
    page.set_viewport_size({"width": 1280, "height": height})
    for link in links:
        follow(page, link)
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / f"{name}.png")


def shoot_pupil(pupil: Page) -> None:
    pupil.goto("/write/1/")
    expect(pupil.locator("mark").first).to_be_visible(timeout=60_000)
    shoot(pupil, "editor")
    pupil.goto("/")
    shoot(pupil, "paraphrase", EXERCISE, height=860)


def shoot_teacher(teacher: Page) -> None:
    shoot(teacher, "prompt", "Library", ESSAY)
    shoot(teacher, "report", "Classes", "Demo class", "Report")
    shoot(teacher, "live", "Classes", "Demo class", ESSAY, "Live view", height=350)
    shoot(teacher, "marking", "Amira", height=800)


def shoot_admin(admin: Page, site: Site) -> None:
    admin.goto(re.search(r"\S+/welcome/\S+", site.output)[0])
    account = {"First name": "Admin (demo)", "Username": "admin", "Password": "demo-only-1234"}
    for label, text in account.items():
        admin.get_by_label(label).fill(text)
    admin.keyboard.press("Enter")
    follow(admin, "Admin")
    eventually(lambda: admin.reload() and not admin.get_by_text("get no feedback").count(), 120)
    shoot(admin, "health", height=465)


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    data = {"DRAFTLIGHT_DATA_DIR": f"{folder}/data"}
    with running_site(Path(folder), "--demo", **data) as demo:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shoot_pupil(signed_in(chromium, demo, "demo-amira"))
        shoot_teacher(signed_in(chromium, demo, "demo-teacher"))
        start("manage", "backup", **data)
        shoot_admin(chromium.new_page(), demo)
