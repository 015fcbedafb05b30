import copy
import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import links, receipts
from accounts.models import FormReceipt, OneTimeLink, Role, User
from classroom import cards, classes
from classroom.errors import Refused
from classroom.models import LibraryItem, SchoolClass
from tests.actions import at_once
from tests.pages import form_in, forms_in
from tests.permissions.routes import ALLOWED, addresses
from tests.texts import PASSWORD

CARD_PASSWORD = re.compile(r"[a-z]+-[a-z]+-\d\d(?=</dd>)")
NEW_PASSWORD = "heron-maple-stone-41"


def twin_of(client):
    """The same browser, for a request that leaves before the first answer's cookies have come."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = copy.deepcopy(client.cookies)
    return twin


@pytest.fixture
def teacher(school, client_for):
    return client_for(school.teacher)


@pytest.fixture
def new_class(teacher):
    return form_in(teacher.get(reverse("new_class")))


def oaks():
    return SchoolClass.objects.filter(name="Oaks").count()


def cards_form(school, teacher):
    page = teacher.get(reverse("class_pupils", args=[school.group.pk]))
    return form_in(page, action=reverse("class_cards", args=[school.group.pk]))


def test_every_form_of_every_page_has_a_token(school, client_for):
    people, seen = {name: client_for(getattr(school, name)) for name in ("teacher", "pupil", "admin")}, 0
    for name, url in addresses(school):
        client = next((people[one] for one in people if one in ALLOWED[name]), None)
        page = client and client.get(url)
        if page and not page.streaming and "html" in page.get("Content-Type", ""):
            for form in forms_in(page):
                seen += 1
                assert "form_token" in form.values or form.action == reverse("sign_in"), (url, form.action)
    assert seen > 50


def test_a_repeat_gets_the_first_answer_and_other_values_act(teacher, new_class):
    first, repeat, other = (new_class.send(teacher, name=name) for name in ("Oaks", "Oaks", "Elms"))
    assert first["Location"] == repeat["Location"] != other["Location"]
    assert oaks() == 1
    form_in(teacher.get(reverse("new_class"))).send(teacher, name="Oaks")
    assert oaks() == 2


def test_a_client_with_no_token_is_served_as_before(teacher, new_class):
    for _ in range(2):
        new_class.send(teacher, name="Oaks", form_token=None)
    assert oaks() == 2 and not FormReceipt.objects.exists()


def test_twins_at_the_same_instant_act_once_and_get_the_same_cards(transactional_db, school, teacher):
    form, twins = cards_form(school, teacher), [twin_of(teacher) for _ in range(4)]
    pages = at_once(lambda number: form.send(twins[number], everyone="").text, 4)
    assert len(set(pages)) == 1
    for pupil, password in zip(school.group.pupils.all(), CARD_PASSWORD.findall(pages[0]), strict=True):
        assert pupil.check_password(password)


def test_a_form_that_fails_half_way_changes_nothing_and_can_be_sent_again(school, teacher, monkeypatch):
    form, teacher.raise_request_exception = cards_form(school, teacher), False
    with monkeypatch.context() as patch:
        patch.setattr(cards, "make_cards", lambda *_: 1 / 0)
        assert form.send(teacher, everyone="").status_code == 500
    assert all(pupil.check_password(PASSWORD) for pupil in school.group.pupils.all())
    assert len(CARD_PASSWORD.findall(form.send(teacher, everyone="").text)) == 2


def test_a_form_that_is_cut_off_before_its_receipt_has_not_acted(
    transactional_db, teacher, new_class, monkeypatch
):
    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(receipts.Sending, "keep", die)
        new_class.send(teacher, name="Oaks")
    assert oaks() == 0
    new_class.send(teacher, name="Oaks")
    assert oaks() == 1


def test_a_refused_form_acts_once_the_obstacle_is_gone(teacher, new_class, monkeypatch):
    def refuse(*_):
        raise Refused("Not now.")

    with monkeypatch.context() as patch:
        patch.setattr(SchoolClass, "teachers", property(refuse))  # after the class is inserted
        assert new_class.send(teacher, name="Oaks").status_code == 422
    assert new_class.send(teacher, name="Oaks").status_code == 302
    assert oaks() == 1


def test_others_can_write_while_cards_are_being_hashed(transactional_db, school, teacher, monkeypatch):
    def hash_beside_a_writer(password):
        at_once(lambda _: classes.create_class(school.other_teacher, "Oaks"), 1)
        return password

    monkeypatch.setattr(cards, "make_password", hash_beside_a_writer)
    assert cards_form(school, teacher).send(teacher, everyone="").status_code == 200
    assert oaks() == 2


def test_secrets_are_not_stored_readably_or_shown_to_another(school, teacher, client_for):
    school.group.teachers.add(school.other_teacher)
    form = cards_form(school, teacher)
    password = CARD_PASSWORD.search(form.send(teacher, everyone="").text)[0]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            stored = str(cursor.fetchall())
            assert password not in stored and form.values["form_token"][0] not in stored
    teacher.post(reverse("sign_out"))
    for browser in (teacher, client_for(school.pupil), client_for(school.other_teacher)):
        answer = form.send(browser, everyone="")
        assert answer.status_code in (302, 403, 409) and password not in answer.text
    assert password in form.send(client_for(school.teacher), everyone="").text
    assert school.group.pupils.first().check_password(password)


def test_an_old_answer_is_dropped_but_its_form_still_does_not_act_again(teacher, new_class):
    new_class.send(teacher, name="Oaks")
    FormReceipt.objects.update(created_at=timezone.now() - timedelta(days=2))
    receipts.prune()
    assert "sent already" in new_class.send(teacher, name="Oaks").text
    assert oaks() == 1
    FormReceipt.objects.update(created_at=timezone.now() - timedelta(days=31))
    receipts.prune()
    assert not FormReceipt.objects.exists()


def test_files_count_among_the_values(school, teacher):
    form, before = form_in(teacher.get(reverse("import_library"))), LibraryItem.objects.count()
    for animal in ("cats", "cats", "dogs"):
        rows = f"title,prompt\nPets,Write about {animal}.\n".encode()
        form.send(teacher, file=SimpleUploadedFile("prompts.csv", rows))
    assert LibraryItem.objects.count() == before + 2
    assert FormReceipt.objects.count() == 2


def test_a_download_is_made_afresh(school, client_for):
    admin, url = client_for(school.admin), reverse("export_pupil", args=[school.pupil.pk])
    form = form_in(admin.get(reverse("erase_pupil", args=[school.pupil.pk])), action=url)
    assert form.send(admin)["Content-Type"] == "application/zip"
    assert not FormReceipt.objects.exists()


def test_a_double_click_on_join_signs_both_requests_in_to_one_account(transactional_db, school, client):
    form, twins = form_in(client.get(reverse("join"))), [twin_of(client) for _ in range(3)]
    typed = {"code": school.group.join_code, "first_name": "Mia", "password": "kitten7"}
    at_once(lambda number: form.send(twins[number], **typed), 3)
    assert User.objects.filter(first_name="Mia").count() == 1
    assert form.send(twins[0], **typed).status_code == 302  # now with the first answer's cookies
    for twin in twins:
        assert twin.get("/").text.count("You are in Year 5. Your username is mia.") == 1


def test_a_repeat_signs_in_only_the_browser_that_sent_the_first(school, client):
    form = form_in(client.get(links.invite(Role.TEACHER)))
    typed = {"first_name": "Nia", "username": "nia", "password": NEW_PASSWORD}
    first, twin, late, other = (twin_of(client) for _ in range(4))
    other.cookies[settings.CSRF_COOKIE_NAME] = "x" * 32
    for browser in (first, twin, other):
        form.send(browser, **typed)
    User.objects.filter(username="nia").update(is_active=False)
    form.send(late, **typed)
    assert ["_auth_user_id" in one.session for one in (first, twin, other, late)] == [
        True,
        True,
        False,
        False,
    ]


def test_a_double_click_on_a_new_password_leaves_her_signed_in(school, teacher):
    links.reset_link(school.teacher, school.admin)
    form = form_in(teacher.get(reverse("change_password")))
    for twin in (twin_of(teacher), twin_of(teacher)):
        form.send(twin, current=PASSWORD, password=NEW_PASSWORD)
        assert "Your password is changed" in twin.get("/").text
    assert not OneTimeLink.objects.exists()
