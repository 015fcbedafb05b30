from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import expect_saved, follow, open_editor, press, sign_in
from tests.documents import docx_of, pdf_of, zip_of
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def choose_by_keyboard(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").focus()
        page.keyboard.press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_pupil_uploads_a_file_and_the_teacher_drops_a_pile(new_device, school):
    pupil = sign_in(new_device(), school.pupil)
    editor = open_editor(pupil, school.assignment)
    editor.fill("My first try.")
    choose_by_keyboard(pupil, "broken.docx", docx_of("Dogs.")[:999])
    expect(pupil.get_by_text("That file is broken")).to_be_visible()
    expect(editor).to_have_value("My first try.")
    choose_by_keyboard(pupil, "pets.docx", docx_of("Dogs are fun.", "Cats too."))
    expect(editor).to_have_value("Dogs are fun.\n\nCats too.")
    expect_saved(pupil)
    press(pupil, "Earlier versions")
    expect(pupil.locator("#history")).to_contain_text("My first try.")

    teacher = sign_in(new_device(), school.teacher)
    teacher.goto(reverse("assignment", args=[school.assignment.pk]))
    follow(teacher, "Upload essays")
    teacher.wait_for_url("**/upload/")
    packed = zip_of({"Carl.txt": FOCUSED_ESSAY, "locked.pdf": pdf_of("Dogs.", password="secret")})
    teacher.evaluate(DROP, [["5B.zip", list(packed)], ["pets.pdf", list(pdf_of(DRIFTING_ESSAY))]])
    expect(teacher.get_by_text("locked.pdf is locked with a password")).to_be_visible()
    expect(teacher.get_by_text("1 essay will be left out")).to_be_visible()
    teacher.get_by_label("Pupil for pets.pdf").select_option(label="Carl Test")
    expect(teacher.get_by_text("has another essay in the list")).to_have_count(2)
    teacher.get_by_label("Pupil for pets.pdf").select_option(label="Zoë Test")
    expect(teacher.get_by_text("Has a draft here")).to_be_visible()
    press(teacher, "Hand in 2 essays")
    expect(teacher.get_by_text("Handed in 2 essays")).to_be_visible()
    expect(teacher.get_by_role("rowheader")).to_have_text(["Zoë Test", "Carl Test"])
