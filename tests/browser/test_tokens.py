from playwright.sync_api import expect

from api.models import Token
from api.tokens import create_token
from dashboard.backup import saving
from tests.browser.steps import follow, press, sign_in
from tests.site import on_test_database, start


def test_the_admin_revokes_one_token_and_then_all(new_device, school):
    for user, name in ((school.teacher, "Gradebook"), (school.pupil, "Reader"), (school.admin, "Reports")):
        create_token(user, name)
    page = sign_in(new_device(), school.admin)
    page.on("dialog", lambda question: question.accept())
    follow(page, "Admin")
    follow(page, "Tokens")
    press(page, "Revoke Gradebook of Tess Test")
    expect(page.get_by_text("Tokens revoked: 1")).to_be_visible()
    assert set(Token.objects.values_list("name", flat=True)) == {"Reader", "Reports"}
    press(page, "Revoke all")
    expect(page.get_by_role("heading", name="Nobody has a token")).to_be_visible()


def test_the_running_site_is_not_restored_over(new_device, school, tmp_path):
    page = sign_in(new_device(), school.teacher)
    done = start("manage", "restore", str(saving.save("manual", tmp_path)), **on_test_database())
    assert done.returncode and "The site is running" in done.stderr
    page.reload()
    expect(page.get_by_role("link", name="Year 5").first).to_be_visible()
