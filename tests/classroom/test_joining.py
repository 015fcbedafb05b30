from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.throttle import GUESSES_A_BROWSER
from classroom.classes import join_as_new_pupil, remove_pupil
from tests.actions import at_once


def test_a_code_works_however_it_is_typed(school, client):
    code = school.group.join_code.lower()
    form = {"code": f" {code[:3]}-{code[3:]}", "first_name": "Mia", "password": "kitten7"}
    page = client.post(reverse("join"), form, follow=True)
    assert "Your username is mia" in page.text
    assert "Next: Pets" in page.text


def test_a_wrong_code_makes_no_account(school, client):
    page = client.post(reverse("join"), {"code": "", "first_name": "Mia", "password": "kitten7"})
    assert "Please fill this in" in page.text
    page = client.post(reverse("join"), {"code": "NOPE", "first_name": "Mia", "password": "kitten7"})
    assert "No class has that code" in page.text
    assert not User.objects.filter(first_name="Mia").exists()


def test_a_pupil_in_two_classes_has_one_account(school, client_for):
    client_for(school.pupil).post(reverse("join_another"), {"code": school.other_group.join_code})
    assert school.pupil.classes.count() == 2


def test_namesakes_who_join_at_once_get_their_own_usernames(transactional_db, school):
    pupils = at_once(lambda _: join_as_new_pupil(school.group, "Sam", "Lee", "kitten7"), 6)
    assert len({pupil.username for pupil in pupils}) == 6


def join(school, first_name="Mia", password="kitten7", client=None):
    form = {"code": school.group.join_code, "first_name": first_name, "password": password}
    return (client or Client()).post(reverse("join"), form, follow=True).text


def test_joining_again_with_the_same_name_and_password_is_signing_in(school):
    join(school)
    assert "already. Your username is mia." in join(school, " MIA")
    remove_pupil(school.group, User.objects.get(username="mia"))
    assert "Next: Pets" in join(school)
    assert "Your username is mia2." in join(school, password="another7")


def test_the_same_pupil_from_several_devices_at_once_is_one_account(transactional_db, school):
    at_once(lambda _: join(school), 4)
    assert User.objects.filter(first_name="Mia").count() == 1


def test_a_namesake_in_another_class_is_another_pupil(school):
    join_as_new_pupil(school.other_group, "Mia", "", "kitten7")
    assert "Your username is mia2." in join(school)


def test_joining_is_no_way_round_the_limit_on_guessing_a_password(school, client):
    join(school)
    for number in range(GUESSES_A_BROWSER):
        join(school, password=f"guess-{number}", client=client)
    assert "a lot of tries" in join(school, client=client)
