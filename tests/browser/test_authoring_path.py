from playwright.sync_api import expect

from tests.browser.steps import follow, press, sign_in
from tests.pictures import KITE, encoded, noise


def choose(page, data):
    page.get_by_label("Picture", exact=True).set_input_files(
        {"name": "kite.jpg", "mimeType": "image/jpeg", "buffer": data}
    )
    press(page, "Add picture")


def test_a_teacher_sets_a_picture_to_describe(new_device, school):
    page = sign_in(new_device(), school.teacher)
    page.goto("/library/prompts/new/")
    page.get_by_label("Title").fill("The kite")
    page.get_by_label("Prompt", exact=True).fill("Describe this picture.")
    press(page, "Save and see top words")
    follow(page, "Add the picture and describe it")
    page.get_by_label("What the picture shows").fill(KITE)
    choose(page, b"\0\0\0\x18ftypheic")
    expect(page.get_by_text("HEIC photo")).to_be_visible()
    choose(page, encoded(noise(), "JPEG"))

    expect(page.get_by_role("img", name="Picture 1")).to_have_js_property("naturalWidth", 40)
    expect(page.get_by_role("button", name="Remove kite", exact=True)).to_be_visible()
    follow(page, "Edit meanings")
    page.get_by_label("Meaning of kite", exact=True).fill("a toy that flies on a string")
    press(page, "Save meanings")
    expect(page.get_by_text("The meanings are saved")).to_be_visible()
    follow(page, "Edit picture 1")
    press(page, "Remove picture")
    expect(page.get_by_text("speaks of a picture")).to_be_visible()
