"""What the school's people were shown, which they must still be shown after any upgrade."""

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.texts import GOOD_PARAPHRASE, PASSWORD, TANGENT

from .school import ESSAY, OWL_ANSWER, REVISION, SOURCES

MOST_ATTEMPTS = 8  # the rest are there to be adapted to


def describe(school):
    return {
        "note": "Every person and text here is made up.",
        "made_at": timezone.now().isoformat(),
        "password": PASSWORD,
        "token": school.token,
        "ended_token": school.ended_token,
        "links": [school.invitation, school.reset_link],
        "waiting": {"id": school.waiting_id, "key": "essay-1", "request": school.request},
        "comments": list(_comments(school)),
        "pages": list(_pages(school)),
        "api": _replies(school),
    }


def _marking(assignment, pupil):
    return reverse("marking", args=[assignment.pk, pupil.pk])


def _comments(school):
    """Each with the sentence that it is on, and the others that it could slip to."""
    for submission, sentence, text in school.comments:
        work = submission.work
        places = {"teacher": f"{_marking(school.essay, work.pupil)}?draft={submission.pk}"}
        if work.is_with_pupil:
            places[work.pupil.username] = reverse("past_submission", args=[submission.pk])
        others = sorted({*ESSAY, *REVISION} - {sentence})
        yield {"text": text, "on": sentence, "not_on": others, "places": places}
    places = {"teacher": _marking(school.practice, school.zoe)}
    others = [SOURCES[0], SOURCES[2], GOOD_PARAPHRASE]
    yield {"text": "You turned it round nicely", "on": OWL_ANSWER, "not_on": others, "places": places}


def _pages(school):
    def page(user, address, *shows, hides=(), mark=None):
        return {"user": user, "address": address, "shows": shows, "hides": hides, "mark": mark}

    essay, write = school.essay, reverse("write", args=[school.essay.pk])
    practice = school.zoe.works.get(assignment=school.practice)
    yield page("zoe", write, "Your mark: 17", "Well argued, Zoë.", hides=["Thought better of this"])
    yield page("uma", write, TANGENT, hides=["Your mark", "Stay with the question.", "Is this about pets?"])
    yield page("rafi", write, "Nearly there now.", "Give an example here", hides=["Your mark"])
    yield page(
        "zoe", reverse("practice_summary", args=[practice.pk]), "Your mark: B", "turned it round nicely"
    )
    yield page("zoe", reverse("my_progress"), "Pets 🐾")
    yield page("teacher", _marking(essay, school.zoe), "Well argued, Zoë.", mark="17")
    yield page("teacher", _marking(essay, school.uma), "Stay with the question.", mark="12")
    yield page("teacher", _marking(essay, school.rafi), "Nearly there now.", mark="14")
    yield page("teacher", _marking(essay, school.omar), "Omar thinks this fits", mark="")
    yield page("teacher", _marking(essay, school.dina), "about my goldfish")
    yield page("teacher", _marking(school.practice, school.zoe), "A bat hangs by its feet", mark="B")
    yield page("teacher", _marking(school.practice, school.uma), "Took a hint", "Pollen is moved by")
    yield page("teacher", _marking(school.test, school.rafi), "Night is when owls catch their food.")
    yield page("teacher", reverse("gradebook", args=[school.group.pk]), "Zoë", "17", "12", "Excused")
    yield page("teacher", reverse("class_report", args=[school.group.pk]), "Year 5")
    yield page("teacher", reverse("pile", args=[school.pile.pk]), "Dina.txt")
    binned = ["Made by mistake", "Weather", "Remy", "Holidays", "Thought better of this", "A clear ending"]
    yield page("teacher", reverse("bin"), *binned)
    yield page("colleague", reverse("shared_library"), "Pets 🐾")
    yield page("admin", reverse("audit_log"), "Deactivated Leaver", "Erased pupil no.")
    yield page("admin", reverse("models"), "adapted-")


def _replies(school):
    """By address, what the API told the teacher."""
    client, replies = Client(headers={"Authorization": f"Bearer {school.token}"}), {}

    def get(address):
        replies[f"/api/v1/{address}"] = client.get(f"/api/v1/{address}").json()
        return replies[f"/api/v1/{address}"]

    for address in ("prompts/", "exercises/", "classes/", "assignments/", "work/"):
        get(address)
    get(f"classes/{school.group.pk}/pupils/")
    get(f"prompts/{school.prompt.pk}/top-words/")
    for submission in get("submissions/")["results"]:
        get(f"submissions/{submission['id']}/result/")
    for attempt in get(f"attempts/?assignment={school.practice.pk}")["results"][:MOST_ATTEMPTS]:
        get(f"attempts/{attempt['id']}/result/")
    return replies
