import base64

from django.urls import reverse

from tests.essays.test_extras import EXTRAS, SAMPLE
from tests.pictures import KITE, a_picture

DATA = a_picture().file().data
NEW = {"description": KITE, "data": base64.b64encode(DATA).decode()}


def test_a_prompt_is_made_with_its_extras_and_an_edit_leaves_them(school, api_for):
    api = api_for(school.teacher)
    made = api.post(
        reverse("api_prompts"), {"title": "A", "text": "Look.", "pictures": [NEW], **EXTRAS}
    ).json()
    assert made == made | EXTRAS
    assert api.get(made["pictures"][0]["url"], HTTP_ACCEPT="image/*").content == DATA

    url = reverse("api_prompt", args=[made["id"]])
    assert api.patch(url, {"title": "B"}).json() == made | {"title": "B"}
    assert api.patch(url, made).json() == made
    described = {"checksum": made["pictures"][0]["checksum"], "description": "A kite."}
    assert api.patch(url, {"pictures": [described]}).json()["pictures"] == [made["pictures"][0] | described]
    assert api.patch(url, {"pictures": [], "samples": []}).json() == made | {"pictures": [], "samples": []}


def test_a_faulty_picture_is_refused_with_its_cause(school, api_for):
    api, url = api_for(school.teacher), reverse("api_prompt", args=[school.prompt.pk])
    faults = {"no picture with that": {"checksum": "0"}, "not a JPEG": NEW | {"data": "AAAA"}, "needs": {}}
    for cause, picture in faults.items():
        response = api.patch(url, {"pictures": [picture]})
        assert 400 <= response.status_code < 500
        assert cause in response.text


def test_a_pupils_task_has_all_but_the_samples(school, api_for):
    changes = {"pictures": [NEW], "added_words": ["vet"], **EXTRAS}
    api_for(school.teacher).patch(reverse("api_prompt", args=[school.prompt.pk]), changes)
    api = api_for(school.pupil)
    response = api.get(reverse("api_task", args=[school.assignment.pk]))
    task = response.json()
    assert (task["starters"], task["meanings"]) == (EXTRAS["starters"], EXTRAS["meanings"])
    assert api.get(task["pictures"][0]["url"]).content == DATA
    assert SAMPLE not in response.text
