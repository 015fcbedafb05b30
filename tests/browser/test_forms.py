"""Double clicks, reloads and stale tabs."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import OneTimeLink, Role, User
from accounts.services import create_user
from paraphrase.exercises import create_exercise, edit_exercise, set_model_answer
from tests.browser.steps import press, sign_in
from tests.texts import PASSWORD


def signed_in(new_device, person, route, *ids):
    page = sign_in(new_device(), person)
    page.on("dialog", lambda question: question.accept())
    page.goto(reverse(route, args=ids))
    return page


def after_reload(page, selector):
    """The texts that were shown, once a reload has shown the same ones."""
    expect(page.locator(selector).first).to_be_visible()
    shown = page.locator(selector).all_inner_texts()
    page.reload()
    assert page.locator(selector).all_inner_texts() == shown
    return shown


def fill_in_join(page, school):
    page.goto(reverse("join"))
    page.get_by_label("Class code").fill(school.group.join_code)
    page.get_by_label("First name").fill("Mia")
    page.get_by_label("Choose a password").fill("kitten7")
    return page


def test_join_pressed_again_while_its_answer_is_on_the_way_and_later_on_another_device(
    new_device, school, site
):
    page = fill_in_join(new_device(), school)

    def lose_the_answer(route):
        headers = route.request.all_headers() | {"origin": site.url}
        elsewhere = new_device().request  # so that this browser does not get the answer's cookies
        sent = elsewhere.post(
            f"{site.url}/join/", headers=headers, data=route.request.post_data, max_redirects=0
        )
        assert sent.status == 302
        route.fulfill(status=204)

    page.route("**/join/", lose_the_answer, times=1)
    with page.expect_response("**/join/"):
        page.get_by_role("button", name="Join").click(no_wait_after=True)
    page.get_by_role("button", name="Join").dblclick()
    expect(page.get_by_text("You are in Year 5. Your username is mia.")).to_be_visible()

    press(tablet := fill_in_join(new_device(), school), "Join")
    expect(tablet.get_by_text("already. Your username is mia.")).to_be_visible()
    assert User.objects.filter(first_name="Mia").count() == 1


def test_cards_stay_right_after_a_reload(new_device, school):
    page = signed_in(new_device, school.teacher, "add_pupils", school.group.pk)
    page.get_by_label("Pupils' names").fill("Mia Lee\nSam Ode")
    press(page, "Preview")
    for button, count in (("Add pupils", 2), ("New cards for everyone", 4), ("New password for Mia Lee", 1)):
        press(page, button)
        shown = after_reload(page, ".sign-in-card dd")
        assert len(shown) == 2 * count
        for username, password in zip(shown[::2], shown[1::2], strict=True):
            assert User.objects.get(username=username).check_password(password)
        page.goto(reverse("class_pupils", args=[school.group.pk]))


def test_a_link_and_a_token_survive_a_reload_but_not_a_sign_out(new_device, school):
    page = signed_in(new_device, school.admin, "teachers")
    press(page, "Reset password of Tess Test")
    (link,) = after_reload(page, ".one-time-link")
    assert new_device().goto(link).status == 200 and OneTimeLink.objects.count() == 1

    page.goto(reverse("api_tokens"))
    page.get_by_label("What is it for?").fill("Gradebook")
    press(page, "Create token")
    (secret,) = after_reload(page, "code")
    page.goto("/")
    press(page, "Sign out")
    page.wait_for_url("**/sign-in/")
    with page.expect_event("load"), pytest.raises(Exception, match="ERR_CACHE_MISS"):
        page.go_back()  # the browser offers to send the form again
    page.reload()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert secret not in page.content() and school.admin.api_tokens.count() == 1


def test_an_invitation_can_be_withdrawn_and_ends_with_its_makers_access(new_device, school):
    leaver = signed_in(new_device, create_user(Role.ADMIN, "Bea", "Test", PASSWORD), "teachers")
    links = []
    for role in ("an admin", "a teacher"):
        press(leaver, f"Invite {role}")
        expect(leaver.get_by_text(f"Invitation for {role}")).to_be_visible()
        links.append(leaver.locator(".one-time-link").inner_text())
    page = signed_in(new_device, school.admin, "teachers")
    page.locator("li", has_text="Invitation for a teacher").get_by_role("button").click()
    expect(page.get_by_text("The link no longer works")).to_be_visible()
    assert [leaver.goto(link).status for link in links] == [200, 404]
    press(page, "Deactivate Bea Test")
    expect(page.get_by_text("can no longer sign in")).to_be_visible()
    leaver.goto(links[0])
    expect(leaver.get_by_text("This link has ended")).to_be_visible()


def test_a_stale_tab_lets_her_choose_each_value(new_device, school):
    page = signed_in(new_device, school.teacher, "edit_prompt", school.prompt.pk)
    (other := page.context.new_page()).goto(page.url)
    for tab, animal in ((other, "cats"), (page, "dogs")):
        tab.get_by_role("textbox", name="Title").fill(f"On {animal}")
        tab.get_by_role("textbox", name="Prompt").fill(f"Write about {animal}.")
        with tab.expect_navigation():
            press(tab, "Save and see top words")
    expect(page.get_by_role("group", name="Prompt")).to_contain_text(re.compile("cats.*dogs", re.DOTALL))
    page.get_by_role("group", name="Title").get_by_label("Saved now").check()
    press(page, "Save and see top words")
    expect(page.get_by_role("heading", name="On cats")).to_be_visible()
    assert school.prompt.current_version().text == "Write about dogs."


def test_choosing_the_saved_passage_brings_its_ticks(new_device, school):
    exercise = create_exercise(school.teacher, "Plants", ["Plants need light."], "Plants need light.")
    page = signed_in(new_device, school.teacher, "edit_exercise", exercise.pk)
    edit_exercise(exercise, "Plants", ["Roots drink."], "Leaves eat. Roots drink.")
    page.get_by_role("textbox", name="Passage").fill("Plants need light. Mine too.")
    expect(page.get_by_label("Mine too.")).to_be_visible()
    press(page, "Save exercise")
    expect(page.get_by_role("group", name="Passage")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("group", name="Passage").get_by_label("Saved now").check()
    expect(page.get_by_label("Roots drink.")).to_be_checked()


def test_a_form_that_stays_on_its_page_can_send_the_same_again(new_device, school):
    exercise = create_exercise(school.teacher, "Plants", ["Plants need light."])
    page = signed_in(new_device, school.teacher, "exercise", exercise.pk)

    def save(text):
        page.get_by_role("textbox").fill(text)
        with page.expect_response(lambda answer: answer.request.method == "POST"):
            page.get_by_role("button", name="Save as model answer").dblclick()
        expect(page.locator(".htmx-request")).to_have_count(0)
        return exercise.sentences.get().model_answer

    answers = ["Light is needed.", "Plants want sun.", "Light is needed."]
    assert [save(text) for text in answers] == answers
    set_model_answer(exercise.sentences.get(), "From the other tab.")
    assert save("Light is needed.") == "From the other tab."
    expect(page.get_by_role("group", name="Model answer")).to_contain_text("From the other tab.")
    assert save("Light is needed.") == "Light is needed."


def test_an_htmx_form_whose_answer_was_lost_is_sent_again_with_its_token(new_device, school):
    exercise = create_exercise(school.teacher, "Plants", ["Plants need light."])
    page, tokens = signed_in(new_device, school.teacher, "exercise", exercise.pk), []
    page.on("request", lambda sent: tokens.append(sent.headers.get("x-draftlight-form-token")))
    page.route(lambda url: "/static/" not in url, lambda route: route.abort(), times=1)
    page.get_by_role("textbox").fill("Light is needed.")
    press(page, "Save as model answer")
    expect(page.get_by_text("No connection")).to_be_visible()
    press(page, "Save as model answer")
    expect(page.get_by_text("The model answer is saved")).to_be_visible()
    first, second = filter(None, tokens)
    assert first == second
