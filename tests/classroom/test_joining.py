from django.urls import reverse

from accounts.models import User
from classroom.classes import join_as_new_pupil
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
