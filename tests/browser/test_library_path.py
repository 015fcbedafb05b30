from playwright.sync_api import expect

from tests.browser.steps import follow, press, sign_in


def test_a_new_teacher_takes_a_starter_and_passes_it_on(new_device, school, tmp_path):
    page = sign_in(new_device(), school.other_teacher)
    follow(page, "Library")
    follow(page, "Browse the starters")
    page.get_by_label("Words to search for").fill("BUTTERFLY")
    press(page, "Search")
    follow(page, "From egg to butterfly")
    press(page, "Use this")
    expect(page.get_by_role("button", name="Remove chrysalis")).to_be_visible()
    expect(page.get_by_role("button", name="Remove tadpole")).to_have_count(0)
    press(page, "Share")
    expect(page.get_by_text("Shared with colleagues")).to_be_visible()
    with page.expect_download() as download:
        follow(page, "Export")
    download.value.save_as(tmp_path / "butterfly.json")

    colleague = sign_in(new_device(768, 1024), school.teacher)
    follow(colleague, "Library")
    follow(colleague, "Shared by colleagues")
    colleague.get_by_role("button", name="Use this").click()
    press(colleague, "Delete")
    expect(colleague.get_by_text("is in the bin")).to_be_visible()
    follow(colleague, "Import")
    colleague.get_by_label("File").set_input_files(tmp_path / "butterfly.json")
    press(colleague, "Import")
    expect(colleague.get_by_role("heading", name="From egg to butterfly")).to_be_visible()
