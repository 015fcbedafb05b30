import pytest
from rest_framework.test import APIClient

from api.models import Token
from api.tokens import create_token
from classroom import assigning, marking
from essays.models import Submission
from jobs.runner import run_due_jobs
from tests.actions import at_once, checked
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, GOOD_PARAPHRASE, PROMPT, SOURCE, TANGENT

V1 = "/api/v1"


def test_from_a_new_class_to_a_scored_essay(school, api_for):
    api = api_for(school.teacher)
    group = api.post(f"{V1}/classes/", {"name": "Year 8"}).json()
    pupil = api.post(f"{V1}/classes/{group['id']}/pupils/", {"first_name": "Mia"}).json()
    prompt = api.post(f"{V1}/prompts/", {"title": "Pets", "text": PROMPT, "pinned_words": ["axolotl"]}).json()
    assignment = api.post(f"{V1}/assignments/", {"school_class": group["id"], "item": prompt["id"]}).json()
    text = f"  🐶\r\n{DRIFTING_ESSAY}"
    sent = api.post(
        f"{V1}/submissions/", {"assignment": assignment["id"], "pupil": pupil["id"], "text": text}
    )
    assert (sent.status_code, sent["Location"]) == (202, sent.json()["result_url"])
    assert api.get(sent["Location"]).status_code == 202
    run_due_jobs()
    result = api.get(sent["Location"]).json()
    assert result["verdict"] == "drifts"
    assert [text[one["start"] : one["end"]] for one in result["sentences"] if one["highlighted"]] == [TANGENT]
    assert api.get(f"{V1}/prompts/{prompt['id']}/top-words/").json()["words"][0] == "axolotl"


def test_an_exercise_from_authoring_to_hand_in(school, api_for):
    teacher, pupil = api_for(school.teacher), api_for(school.pupil)
    content = {"title": "Beavers", "sentences": [{"text": SOURCE, "model_answer": "Top secret."}]}
    exercise = teacher.post(f"{V1}/exercises/", content).json()
    assert (
        teacher.put(f"{V1}/exercises/{exercise['id']}/", content | {"title": "Dams"}).json()["title"]
        == "Dams"
    )
    assignment = teacher.post(
        f"{V1}/assignments/", {"school_class": school.group.pk, "item": exercise["id"]}
    ).json()
    task = pupil.get(f"{V1}/assignments/{assignment['id']}/task/")
    assert "secret" not in task.text
    answer = {
        "assignment": assignment["id"],
        "sentence": task.json()["sentences"][0]["id"],
        "text": GOOD_PARAPHRASE,
    }
    url = pupil.post(f"{V1}/attempts/", answer)["Location"]
    run_due_jobs()
    assert pupil.get(url).json()["quality"]["level"] == "high"
    assert pupil.post(f"{V1}/work/hand-in/", {"assignment": assignment["id"]}).json()["status"] == "handed_in"
    teacher.patch(f"{V1}/assignments/{assignment['id']}/", {"holds_feedback": True})
    assert pupil.get(url).json() == {"state": "held"}


def test_a_patch_keeps_the_other_fields_and_the_pages_limits(school, api_for):
    api, url = api_for(school.teacher), f"{V1}/prompts/{school.prompt.pk}/"
    assert api.patch(url, {"max_words": 80}).json()["text"] == PROMPT
    assert "must not be below" in api.patch(url, {"min_words": 90}).json()["detail"]


def test_an_idempotency_key_creates_once_even_at_the_same_moment(transactional_db, school, api_for):
    clients = [api_for(school.pupil) for _ in range(4)]

    def send(number, text=FOCUSED_ESSAY, key="k1"):
        body = {"assignment": school.assignment.pk, "text": text}
        return clients[number].post(f"{V1}/submissions/", body, headers={"Idempotency-Key": key})

    [first] = {reply.json()["id"] for reply in at_once(send, 4)}
    assert "still being checked" in send(0, DRIFTING_ESSAY, "k2").json()["detail"]
    run_due_jobs()
    assert send(0, DRIFTING_ESSAY, "k2").status_code == 202
    assert send(0).json()["id"] == first
    assert "different request" in send(0, "Other text.").json()["detail"]
    assert Submission.objects.count() == 2


def test_a_pupil_gets_no_score_no_held_feedback_and_no_unreleased_mark(school, api_for):
    api, url = api_for(school.pupil), f"{V1}/submissions/{checked(school.work, DRIFTING_ESSAY).pk}/result/"
    assert "relevance" not in api.get(url).text
    assert "verdict" not in api.get(url).text
    assigning.change(school.assignment, holds_feedback=True)
    marking.set_mark(school.work, "7", "")
    assert api.get(url).json() == {"state": "held"}
    assert api.get(f"{V1}/work/").json()["results"][0]["mark"] is None
    marking.release(school.work)
    assert api.get(f"{V1}/work/").json()["results"][0]["mark"] == "7"


@pytest.mark.parametrize("outsider", ["classmate", "other_pupil", "other_teacher", "admin"])
def test_an_outsider_neither_lists_nor_sends_a_pupils_work(school, api_for, outsider):
    checked(school.work, FOCUSED_ESSAY)
    api = api_for(getattr(school, outsider))
    assert api.get(f"{V1}/submissions/").json()["count"] == api.get(f"{V1}/work/").json()["count"] == 0
    body = {"assignment": school.assignment.pk, "pupil": school.pupil.pk, "text": "Not mine."}
    for route in ("submissions", "work/hand-in"):
        assert api.post(f"{V1}/{route}/", body).status_code in (403, 404)
    taken = {"school_class": school.other_group.pk, "item": school.prompt.pk}
    assert api.post(f"{V1}/assignments/", taken).status_code in (403, 404)


def test_a_token_is_stored_hashed_and_ends_when_revoked_or_its_user_is_deactivated(school, client_for):
    def status(secret):
        return APIClient().get(f"{V1}/classes/", HTTP_AUTHORIZATION=f"Bearer {secret}").status_code

    page = client_for(school.teacher)
    secret = page.post("/tokens/", {"name": "Register"}).context["secret"]
    assert status(secret) == 200
    assert secret not in str(Token.objects.values().get()) + page.get("/tokens/").text
    page.post(f"/tokens/{Token.objects.get().pk}/revoke/")
    assert status(secret) == 401
    secret = create_token(school.teacher, "Another")
    school.teacher.is_active = False
    school.teacher.save()
    assert status(secret) == 401


def test_throttling_is_by_user(school, api_for, settings, monkeypatch):
    settings.API_REQUESTS_A_MINUTE = 2
    monkeypatch.setattr("api.policies.time", lambda: 30)
    assert [api_for(school.pupil).get(f"{V1}/classes/").status_code for _ in range(3)] == [200, 200, 429]
    assert api_for(school.classmate).get(f"{V1}/classes/").status_code == 200
    monkeypatch.setattr("api.policies.time", lambda: 90)
    assert api_for(school.pupil).get(f"{V1}/classes/").status_code == 200


def test_lists_come_in_pages(school, api_for):
    api = api_for(school.teacher)
    first = api.get(f"{V1}/classes/{school.group.pk}/pupils/?page_size=1").json()
    second = api.get(first["next"]).json()
    assert [page["results"][0]["first_name"] for page in (first, second)] == ["Zoë", "Carl"]
