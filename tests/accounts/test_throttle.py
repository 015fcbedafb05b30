from django.test import Client
from django.utils import timezone

from accounts import throttle
from accounts.models import Guess, Role
from accounts.services import create_user, reset_password
from tests.actions import at_once
from tests.texts import PASSWORD


def signs_in(client, user, password=PASSWORD):
    return client.post("/sign-in/", {"username": user.username, "password": password}).status_code == 302


def test_a_class_behind_one_address_all_get_in_though_ten_mistype_twice(transactional_db):
    pupils = [create_user(Role.PUPIL, f"Pupil{number}", "", PASSWORD) for number in range(30)]

    def sign_in(number):
        client = Client()
        typed = ["oops", "oops", PASSWORD] if number < 10 else [PASSWORD]
        return [signs_in(client, pupils[number], password) for password in typed][-1]

    assert all(at_once(sign_in, 30))


def test_a_classmate_who_keeps_trying_a_name_locks_out_only_themselves(school):
    classmate = Client()
    for _ in range(40):
        signs_in(classmate, school.pupil, "guess")
    assert not signs_in(classmate, school.pupil)
    assert signs_in(Client(), school.pupil)
    Guess.objects.update(created_at=timezone.now() - throttle.WINDOW)
    assert signs_in(classmate, school.pupil)


def test_dropping_cookies_is_stopped_too_and_school_laptops_still_work(school):
    own_laptop, shared_laptop = Client(), Client()
    signs_in(own_laptop, school.pupil)
    signs_in(shared_laptop, school.other_pupil)
    for _ in range(throttle.PASSWORD_GUESSES_A_GROUP):
        signs_in(Client(), school.pupil, "guess")
    assert not signs_in(Client(), school.pupil)
    assert signs_in(own_laptop, school.pupil)
    assert signs_in(shared_laptop, school.pupil)
    assert signs_in(Client(), school.pupil, reset_password(school.pupil).password)


def test_guessing_join_codes_stops_that_browser_and_not_the_class(school):
    def join(client, code):
        return client.post("/join/", {"code": code, "first_name": "Mia", "password": "kitten7"})

    guesser = Client()
    for _ in range(throttle.GUESSES_A_BROWSER):
        assert "No class has that code" in join(guesser, "BBBBBBB").text
    assert join(guesser, school.group.join_code).text.count("a lot of tries") == 1
    assert "No class has that code" not in join(guesser, "BBBBBBB").text
    assert join(Client(), school.group.join_code).status_code == 302
