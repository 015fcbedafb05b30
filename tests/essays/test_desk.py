"""What the writing page is sent: praise, hints and the plan. Results and hints are made up here."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom import assigning
from essays import prompts, submissions
from essays.drafts import draft_of, plan_of
from essays.feedback import feedback_for
from essays.models import HintList, IgnoredHint, PlanVersion
from essays.praise import praise_for
from tests.actions import write

TEXT = "My frend has a loyal dog, and i feed it becos it is hungry."
HINTS = {"frend": ("spelling", "friend"), "i ": ("capital_i", "I"), "becos": ("spelling", "because")}


def point(text, state):
    return {"text": text, "sentence": 0 if state == "answered" else None, "doubtful": state == "unsure"}


@pytest.fixture
def check(school):
    def with_result(text, label="on", **fields):
        write(school.work, text)
        submission = submissions.check(school.work)
        sentences = [{"start": 0, "end": len(text), "relevance": 0.5, "label": label}]
        usual = {"verdict": "on_topic", "relevance": 1, "advisories": [], "points": []}
        submission.results.create(model_version="made-up", sentences=sentences, **usual | fields)
        hints = [
            {
                "start": text.index(words),
                "end": text.index(words) + len(words.strip()),
                "kind": "spelling" if rule == "spelling" else "punctuation",
                "rule": rule,
                "message": "Is this right?",
                "suggestions": [fix],
                "sureness": 0.9,
            }
            for words, (rule, fix) in HINTS.items()
            if words in text
        ]
        HintList.objects.create(submission=submission, model_version="made-up", hints=hints)
        return submission

    return with_result


def praise(submission):
    return praise_for(submission, feedback_for(submission, for_pupil=True))


@pytest.mark.parametrize(
    ("text", "fields", "strength"),
    [
        (TEXT, {"points": [point("A", "answered"), point("B", "answered")]}, "both parts of the task"),
        (TEXT, {"points": [point("A", "answered"), point("B", "unsure")]}, "“loyal” and “feed”"),
        ("Cats nap.", {"points": [point("A", "missing"), point("B", "answered")]}, "part of the task: “B”"),
        ("Loyal banks feed us because they can.", {"verdict": "off_topic"}, "link your ideas with “because”"),
        (TEXT, {"verdict": "off_topic", "points": [point("A", "answered")]}, ""),
        (TEXT, {"task": {"answers": "no"}}, ""),
        (TEXT, {"advisories": ["stuffed_words"]}, ""),
        (TEXT, {"verdict": "unscorable"}, ""),
    ],
)
def test_a_strength_rests_on_what_was_checked(school, check, text, fields, strength):
    prompts.edit_prompt(school.prompt, added_words=["loyal", "feed", "vet"])
    found = praise(check(text, **fields)).strength
    assert strength in found if strength else not found


def test_what_got_better_is_said_only_when_it_did(check):
    first = check(TEXT, "off", verdict="drifts", points=[point("A", "missing")])
    assert not praise(first).gains
    second = check(f"{TEXT} It naps.", points=[point("A", "answered")])
    assert praise(second).gains == ["No sentence is marked now.", "You added one more part of the task."]
    mended = check("My friend has a loyal dog, and I feed it.")  # "becos" was only cut
    assert praise(mended).gains == ["You fixed 2 things from the hints."]
    assert not praise(check("Taxes rose.", verdict="off_topic")).gains


def test_a_past_check_shows_one_hint_of_each_habit_and_the_caution(school, check, client_for):
    page = client_for(school.pupil).get(reverse("past_submission", args=[check(TEXT).pk])).text
    assert page.count("data-hint=") == 3
    assert "<strong>friend</strong>" in page
    assert "no hints does not mean no mistakes" in page


def test_no_route_gives_a_hint_of_a_kind_that_is_off(school, check, client_for):
    submission, pupil = check(TEXT), client_for(school.pupil)
    assigning.change(school.assignment, hint_kinds=["punctuation"])
    ignoring = pupil.post(reverse("ignore_hint", args=[submission.pk, TEXT.index("frend")]))
    assert [hint["kind"] for hint in ignoring.json()["hints"]] == ["punctuation"]
    assert not IgnoredHint.objects.exists()
    assigning.change(school.assignment, hint_kinds=[])
    assert pupil.get(reverse("essay_feedback", args=[submission.pk])).json()["hints_url"] is None
    assert pupil.get(reverse("essay_hints", args=[submission.pk])).json()["hints"] == []
    assert "Hints" not in pupil.get(reverse("past_submission", args=[submission.pk])).text


def test_a_plan_is_saved_as_a_draft_is_and_never_judged(school, client_for):
    pupil = client_for(school.pupil)

    def save(text, revision):
        edit = {"text": text, "base_revision": revision}
        reply = pupil.post(reverse("save_plan", args=[school.work.pk]), edit, content_type="application/json")
        return reply.json()["outcome"]

    assert [save("1 walks", 0), save("from an old tab", 0)] == ["saved", "conflict"]
    write(school.work, TEXT)
    assert submissions.hand_in(school.work).text == draft_of(school.work).text == TEXT
    assert save("1 walks 2 food", 1) == "saved"
    assert plan_of(school.work).text == "1 walks"
    assert {one.text for one in PlanVersion.objects.all()} == {"from an old tab", "1 walks 2 food"}
    assert "from an old tab" in pupil.get(reverse("essay_history", args=[school.work.pk])).text


def test_the_desk_has_the_pupils_own_due_time_and_no_sample_answer(school, client_for):
    tomorrow = timezone.localtime().replace(hour=23, minute=30) + timedelta(days=1)
    prompts.edit_prompt(school.prompt, samples=["Zebras make fine pets."])
    assigning.change(school.assignment, due_at=timezone.now() + timedelta(seconds=1))
    assigning.extend(school.work, tomorrow)
    url = reverse("write", args=[school.assignment.pk])
    own, others = (client_for(one).get(url).text for one in (school.pupil, school.classmate))
    assert "Due tomorrow, 23:30" in own
    assert "Due tomorrow, 23:30" not in others
    assert "Zebras" not in own
