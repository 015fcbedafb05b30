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


def test_choose_the_accents_untick_and_correct(new_device, school):
    teacher = sign_in(new_device(), school.teacher)
    for link in ("Year 5", "Pupils", "Add pupils"):
        follow(teacher, link)
    content = "First;Known as;Last\nJosé;;Núñez\nAlbert;Al;Ray\nBo;;Rey\nCy;;Gone".encode("mac_roman")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": content}
    teacher.get_by_label("Or choose a file").set_input_files(file)
    press(teacher, "Preview")
    expect(teacher.get_by_text("they were guessed")).to_be_visible()
    teacher.get_by_label("Spelling of the names").select_option("mac-roman")
    teacher.get_by_label("Include Cy Gone").uncheck()
    teacher.get_by_label("Last name of Bo Rey").fill("Ray")
    teacher.get_by_label("Last name of Bo Rey").press("Enter")
    expect(teacher.get_by_text("Left out")).to_be_visible()
    teacher.get_by_label("Yes, where there is one").check()
    press(teacher, "Add pupils")
    expect(teacher.locator(".sign-in-card")).to_have_count(3)
    assert set(teacher.locator(".sign-in-card h2").all_inner_texts()) == {"José Núñez", "Al Ray", "Bo Ray"}
