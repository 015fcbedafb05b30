from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from paraphrase.models import TeacherRating
from paraphrase.ratings import NAMES
from tests.browser.steps import follow, press, sign_in
from tests.browser.test_every_page import WCAG
from tests.rated_school import answered, rated, some_pairs
from tests.texts import GOOD_PARAPHRASE, SOURCE


def expect_accessible(page):
    assert [one["id"] for one in Axe().run(page, options=WCAG).response["violations"]] == []


def test_rate_by_keyboard_adapt_activate_and_roll_back(new_device, school):
    rated(school, some_pairs(sources=12, each=5))
    texts = [
        ("Owls hunt at night.", "I do not know."),
        (SOURCE, GOOD_PARAPHRASE),
        ("Bees hum.", "They buzz."),
    ]
    _, second, _ = answered(school, texts, [1, 0.5, 0])
    teacher = sign_in(new_device(), school.teacher)
    follow(teacher, "Rate")
    expect(teacher.get_by_role("radio").first).to_be_focused()
    teacher.keyboard.press("s")
    expect(teacher.get_by_text(GOOD_PARAPHRASE)).to_be_visible()
    # Keys are ignored until the next answer has settled.
    expect(teacher.locator(".htmx-request, .htmx-added, .htmx-settling")).to_have_count(0)
    expect(teacher.get_by_role("radio").first).to_be_focused()
    for key in ("6", "1", "Backspace", "4", "4", "5"):
        teacher.keyboard.press(key)
    expect_accessible(teacher)
    teacher.keyboard.press("Enter")
    expect(teacher.get_by_text("61 rated")).to_be_visible()
    expect(teacher.get_by_role("radio").first).to_be_focused()
    assert list(TeacherRating.objects.filter(attempt=second).values_list("score", flat=True)) == [6, 3, 3, 5]

    admin = sign_in(new_device(), school.admin)
    follow(admin, "Admin")
    follow(admin, "Models")
    press(admin, "Adapt to our ratings")
    expect(admin.get_by_role("progressbar")).to_be_visible()
    expect(admin.get_by_role("heading", name="Recommended", exact=True)).to_be_visible(timeout=180_000)
    expect(admin.get_by_role("rowheader")).to_have_text(list(NAMES.values()))
    press(admin, "Activate the new model")
    in_use = admin.locator("#paraphrase .versions li", has_text="In use")
    expect(in_use).to_contain_text("Adapted to your teachers")
    expect_accessible(admin)
    press(admin, "Roll back")
    expect(in_use).to_contain_text("Built-in model")
