import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from classroom import cards, classes
from classroom.roster import importing
from classroom.roster.names import PupilName
from classroom.roster.questions import Interview
from tests.actions import at_once

SPREADSHEET = "\ufefffirst_name;last_name\r\nZoë;O'Brien\r\nJosé;Núñez\r\n;\r\n".encode()


@pytest.fixture
def importer(school, client_for):
    class Importer:
        client = client_for(school.teacher)
        group = classes.create_class(school.teacher, "New")
        url = reverse("add_pupils", args=[group.pk])

        def preview(self, **sent):
            self.page = self.client.post(self.url, sent)
            return self.page

        def add(self, **answers):
            """As a browser would, with whatever is ticked on the preview."""
            shown = self.page.context
            ticked = {one.key: one.answer for one in shown["questions"] + shown["choices"]}
            kept = {"roster": shown["roster"], "layout": shown["layout"]}
            return self.preview(**ticked | answers, **kept, add="")

        def names(self):
            return list(self.group.pupils.values_list("first_name", "last_name"))

    return Importer()


def test_a_roster_from_a_spreadsheet_then_again(importer):
    for _ in range(2):
        importer.preview(file=SimpleUploadedFile("class.csv", SPREADSHEET))
        importer.add()
        assert importer.names() == [("José", "Núñez"), ("Zoë", "O'Brien")]


def test_two_pupils_with_one_name_stay_two(importer):
    importer.preview(names="Sam Lee\nSam  Lee\n李明")
    assert importer.names() == []
    made = importer.add().context["cards"]
    assert [card.user.username for card in made] == ["liming", "saml", "saml2"]
    assert all(User.objects.get(pk=card.user.pk).check_password(card.password) for card in made)
    importer.preview(names="sam lee\nLee, Sam\nSam Lee")
    assert len(importer.add().context["cards"]) == 1


def test_a_changed_column_is_previewed_again_and_a_split_is_as_chosen(importer):
    importer.preview(names="Lee;Sam\nRay;Ann")
    assert "Nobody is added yet" in importer.add(first_column="2", last_column="1").text
    importer.add()
    [question] = importer.preview(names="José Núñez Vega").context["questions"]
    importer.add(**{question.key: "0"})
    assert importer.names() == [("Ann", "Ray"), ("José", "Núñez Vega"), ("Sam", "Lee")]


def test_a_namesake_is_asked_about_and_only_among_the_teachers_own_pupils(school, importer):
    zoe, carl = importer.preview(names="Zoe Test\nCarl Test\nOlga Test").context["questions"]
    importer.add()
    importer.add(**{zoe.key: school.other_pupil.pk, carl.key: "new"})
    assert importer.names() == []
    importer.add(**{zoe.key: school.pupil.pk, carl.key: "new"})
    assert len(importer.names()) == 3
    assert set(importer.group.pupils.all()) & {school.pupil, school.classmate, school.other_pupil} == {
        school.pupil
    }


def test_a_fault_keeps_what_was_typed(importer):
    page = importer.preview(names="Ann Ray\n" + "x" * 90)
    assert "Line 2" in page.text and "Ann Ray" in page.text
    assert "too old" in importer.preview(roster="forged", add="").text


def test_five_thousand_pupils_get_their_passwords_a_page_at_a_time(
    importer, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(cards, "CARDS_AT_ONCE", 2)
    assert len(importer.preview(names="Mary Ann Smith\n" * 5_000).context["questions"]) == 1
    with django_assert_max_num_queries(150):  # SQLite takes about a hundred rows an insert
        assert importer.add().context["awaiting"] == 4_998
    assert importer.client.post(reverse("class_cards", args=[importer.group.pk])).context["awaiting"] == 4_996


def test_the_same_list_twice_at_once_is_added_once(transactional_db, school):
    names = {"1": PupilName("Ann", "Ray")}
    at_once(lambda _: importing.add_pupils(school.teacher, school.group, names, Interview({})), 3)
    assert User.objects.filter(first_name="Ann").count() == 1


def test_the_command_makes_a_class_and_prints_its_cards(school, tmp_path):
    path, out = tmp_path / "list.txt", io.StringIO()
    path.write_text("Ann Ray\nCarl Test")
    command = ("import_roster", str(path), "--teacher", school.teacher.username, "--class", "Club")
    with pytest.raises(CommandError, match="--namesakes same or new"):
        call_command(*command)
    assert school.teacher.classes_taught.count() == 1
    call_command(*command, "--namesakes", "same", stdout=out)
    card = json.loads(out.getvalue())
    assert User.objects.get(username=card["username"], classes__name="Club").check_password(card["password"])
    assert school.classmate.classes.count() == 2
