from playwright.sync_api import expect

from tests.browser.steps import follow, press, sign_in


def test_import_answer_print_reset_remove_recover(new_device, school):
    teacher = sign_in(new_device(), school.teacher)
    teacher.on("dialog", lambda question: question.accept())
    follow(teacher, "Year 5")
    follow(teacher, "Pupils")
    follow(teacher, "Add pupils")
    content = "Year 5 list\r\n\r\nName;Born\r\nJosé Núñez Vega;2016\r\nCarl Test;2016\r\n".encode("cp1252")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": content}
    teacher.get_by_label("Or choose a file").set_input_files(file)
    press(teacher, "Preview")
    expect(teacher.get_by_role("row", name="Carl")).to_contain_text("In the class")
    teacher.get_by_label("José / Núñez Vega").check()
    press(teacher, "Add pupils")
    expect(teacher.locator(".sign-in-card h2")).to_have_text(["José Núñez Vega"])

    follow(teacher, "Year 5")
    follow(teacher, "Edit José")
    press(teacher, "Remove from class")
    expect(teacher.get_by_text("is removed")).to_be_visible()
    follow(teacher, "Bin")
    press(teacher, "Recover José Núñez Vega")
    expect(teacher.get_by_text("is back")).to_be_visible()

    follow(teacher, "Classes")
    follow(teacher, "Year 5")
    follow(teacher, "Pupils")
    press(teacher, "New password for José Núñez Vega")
    expect(teacher.locator(".sign-in-card")).to_have_count(1)
    sign_in(new_device(), *teacher.locator(".sign-in-card dd").all_inner_texts())
