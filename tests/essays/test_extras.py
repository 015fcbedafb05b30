"""Sample answers, sentence starters and the meanings of top words."""

import io
import json
import zipfile

import pytest
from django.urls import reverse

from api.tokens import create_token
from classroom.library import files
from classroom.library.items import content_of
from dashboard.pupils.export import export_pupil
from essays import prompts
from essays.forms import list_items
from essays.models import PromptAnalysis
from essays.models.prompts import TopWord
from tests.pages import form_in
from tests.permissions.routes import ALLOWED, addresses
from tests.pictures import a_picture

SAMPLE = "Our tortoise taught my brother patience, since it hibernates all winter in a shoebox."
SUGGESTED = """veterinarian cat companionship dog responsibility feed domesticate walk allergy love obedience
    home nutrition play affection food""".split()
EXTRAS = {
    "samples": [SAMPLE],
    "starters": ["One reason is…"],
    "meanings": [{"word": "vet", "meaning": "an animal doctor", "example": ""}],
}


def suggest(prompt, words=SUGGESTED):
    found = {"top_words": words, "points": [], "has_topic": True}
    PromptAnalysis.objects.update_or_create(version=prompt.current_version(), defaults=found)


def form_at(client, route, prompt):
    return form_in(client.get(reverse(route, args=[prompt.pk])))


def test_no_route_shows_a_pupil_a_sample_answer(school, client_for, monkeypatch):
    edit = prompts.edit_prompt
    monkeypatch.setattr(prompts, "edit_prompt", lambda *a, **k: edit(*a, **k | {"samples": [SAMPLE]}))
    urls = addresses(school)
    assert school.work.submissions.last().version.samples == [SAMPLE]
    headers = {"Authorization": f"Bearer {create_token(school.pupil, 'test')}"}
    for name, url in urls:
        if "pupil" in ALLOWED[name]:
            assert b"brother patience" not in client_for(school.pupil).get(url, headers=headers).getvalue()
    assert SAMPLE in client_for(school.teacher).get(dict(urls)["edit_samples"]).text
    archive = zipfile.ZipFile(io.BytesIO(export_pupil(school.admin, school.pupil)))
    assert not any(b"brother patience" in archive.read(name) for name in archive.namelist())


def test_samples_are_suggested_under_a_bare_title_until_there_is_one(school, client_for):
    client, url = client_for(school.teacher), reverse("prompt", args=[school.prompt.pk])
    prompts.edit_prompt(school.prompt, text="Patience")
    assert "Suggested" in client.get(url).text
    form = form_at(client, "edit_samples", school.prompt)
    page = form.send(client, sample_1=SAMPLE, sample_2="To do", sample_3="word " * 2_001).text
    assert all(part in page for part in (SAMPLE, "at least 10 words", "the most is 10,000"))
    form.send(client, sample_2=SAMPLE)
    assert school.prompt.current_version().for_scoring().samples == (SAMPLE,)
    assert "Suggested" not in client.get(url).text
    assert "changed while you had it open" in form.send(client, sample_1=f"{SAMPLE} Yes.").text


def test_top_words_are_found_again_only_when_the_topic_has_changed(school):
    for change, is_kept in (
        ({"starters": ["I think"]}, True),
        ({"samples": [SAMPLE]}, False),
        ({"pictures": [a_picture()]}, False),
    ):
        suggest(school.prompt)
        prompts.edit_prompt(school.prompt, **change)
        assert school.prompt.current_version().is_analysed == is_kept


def test_starters_are_saved_a_line_each(school, client_for):
    client = client_for(school.teacher)
    form = form_at(client, "edit_starters", school.prompt)
    assert "over 120 characters" in form.send(client, starters="word " * 30).text
    form.send(client, starters="1. I think…\r\n\r\n• However, ___\r\nI think…")
    assert school.prompt.current_version().starters == ["I think…", "However, ___"]
    assert "changed while you had it open" in form.send(client, starters="First,").text


@pytest.mark.parametrize("mark", ["1. ", "2) ", "(3) ", "(a) ", "b) ", "c. ", "(iv) ", "- ", "10.\t"])
def test_a_pasted_list_loses_its_marks_and_nothing_else(mark):
    kept = ["2.5 million people", "J. K. Rowling's style", "1984 as a warning", "A pet", "e.g. a cat"]
    assert list_items("\n".join([f"{mark}Say why", *kept])) == ["Say why", *kept]


def test_young_writers_get_fewer_words_and_all_of_the_teachers(school):
    suggest(school.prompt)
    prompts.pin_word(school.prompt, "domesticate")
    prompts.add_words(school.prompt, "anthropomorphism")
    version = school.prompt.current_version()
    young, learner, every = (
        [one.word for one in version.words_for(at)] for at in ("young", "learner", "any")
    )
    assert every == version.top_words
    assert len(young) < len(learner) < len(every)
    assert young[:2] == ["domesticate", "anthropomorphism"]
    assert "dog" in young


def test_the_teachers_meanings_overrule_also_when_the_words_change_meanwhile(school, client_for):
    suggest(school.prompt, ["dog", "loyal", "habitat"])
    client = client_for(school.teacher)
    form = form_at(client, "edit_meanings", school.prompt)
    dog, loyal, _ = (name for name in form.values if name.startswith("meaning-"))
    suggest(school.prompt, ["food", "loyal", "dog", "habitat"])
    form.send(client, **{dog: "a pet that barks", loyal: "", loyal.replace("meaning", "example"): ""})

    version = school.prompt.current_version()
    _, emptied, own, untouched = version.words_for("any")
    assert (emptied, own.meaning) == (TopWord("loyal"), "a pet that barks")
    assert "lives" in untouched.meaning
    assert [one["word"] for one in version.meanings] == ["dog", "loyal"]
    assert "changed while you had it open" in form.send(client, **{dog: "a hound"}).text


def test_only_a_file_that_needs_it_has_the_second_format(school):
    plain = files.export_items([school.prompt])
    assert json.loads(plain)["version"] == 1
    assert not any(name in plain for name in prompts.EXTRAS)
    prompts.edit_prompt(school.prompt, **EXTRAS)
    exported = files.export_items([school.prompt])
    assert json.loads(exported)["version"] == 2
    (imported,) = files.import_items(school.other_teacher, exported.encode(), "pets.json")
    assert content_of(imported) == content_of(school.prompt) | EXTRAS


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"samples": SAMPLE}, "must be a list"),
        ({"samples": [SAMPLE + end for end in "abcd"]}, "the most is 3"),
        ({"starters": [f"Reason {number}" for number in range(13)]}, "the most is 12"),
        ({"meanings": {"vet": "a doctor"}}, "must be a list"),
        ({"meanings": [{"meaning": "a doctor"}]}, "needs its word"),
        ({"meanings": [{"word": "vet", "example": "a" * 201}]}, "over 200"),
    ],
)
def test_a_file_is_held_to_the_limits_of_the_pages(school, fault, cause):
    entry = {"kind": "prompt", "title": "Pets", "text": "Describe one."} | fault
    data = json.dumps({"format": files.FORMAT, "version": 2, "items": [entry]}).encode()
    with pytest.raises(files.ImportRefused, match=cause):
        files.import_items(school.teacher, data, "a.json")


def test_a_spreadsheet_gives_starters_samples_and_numbered_points(school):
    sheet = (
        f'Prompt,Sentence starters,Sample answer,Points\nPets,"First,; I think","{SAMPLE}",1. What; 2. Why'
    )
    (prompt,) = files.import_items(school.teacher, sheet.encode(), "a.csv")
    version = prompt.current_version()
    assert (version.starters, version.samples) == (["First,", "I think"], [SAMPLE])
    assert version.points == ["What", "Why"]
