import re

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from classroom.models import LibraryItem, Work
from tests.browser.steps import follow, sign_in
from tests.scale.school import Size, build_school


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [one["id"] for one in found if one["impact"] in ("serious", "critical")]


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_from_a_bar_to_marking_and_from_the_gradebook_to_paper(new_device):
    school = build_school(Size(classes=1, pupils_a_class=3, assignments_a_class=44, checks=300))
    LibraryItem.objects.update(title="A very long title that goes on " * 3)
    Work.objects.exclude(released_at=None).update(note="A long and kind comment. " * 100)
    page = sign_in(new_device(), school.teacher)
    follow(page, school.group.name)
    page.get_by_role("link", name="Report", exact=True).click()
    expect(page.get_by_role("heading", name="Paraphrase skills")).to_be_visible()
    assert serious_violations(page) == []
    follow(page, "My own words")
    follow(page, school.pupil.name)
    expect(page.get_by_role("heading", level=1)).to_have_text(school.pupil.name)

    page.goto(reverse("gradebook", args=[school.group.pk]))
    assert serious_violations(page) == []
    with page.expect_download() as download:
        follow(page, "Download for Excel")
    assert download.value.suggested_filename.startswith("Gradebook-Year-5-")
    follow(page, school.pupil.name)
    expect(page.locator(".sheet tbody tr")).to_have_count(32)  # of 40 lines, the figure takes 8
    assert printed_pages(page, "A4") == printed_pages(page, "Letter") == 1
    page.goto(reverse("pupil_reports", args=[school.group.pk]))
    assert printed_pages(page, "A4") == printed_pages(page, "Letter") == 3

    phone = sign_in(new_device(width=375), school.pupil)
    follow(phone, "My progress")
    expect(phone.get_by_text("words written")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375
    assert serious_violations(phone) == []
