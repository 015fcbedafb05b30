"""A made-up school with every kind of row, stored through the release's own services."""

from dataclasses import asdict
from datetime import timedelta
from types import SimpleNamespace

import numpy as np
from django.test import Client
from django.utils import timezone
from scoring.files.archives import Member

from accounts.models import Role
from accounts.services import create_user
from api.tokens import create_token
from classroom import assigning, classes, marking
from classroom import work as works
from classroom.library import items
from dashboard import staff
from dashboard.adapting import switching
from dashboard.adapting.background import request_adaptation
from dashboard.adapting.learners import HIGHLIGHTS, PARAPHRASE
from dashboard.models import Adaptation
from dashboard.pupils.erasing import erase_pupil
from essays import prompts, submissions
from essays.piles.confirming import confirm
from essays.piles.reading import start_pile
from jobs import heartbeats, versions
from jobs.models import ChoreState, Heartbeat
from jobs.runner import run_due_jobs
from paraphrase import attempts, exercises
from scoring.adapting import highlights
from scoring.adapting.files import write_fit
from tests.actions import checked, write
from tests.rated_school import rated, some_pairs
from tests.texts import GOOD_PARAPHRASE, ON_TOPIC, PASSWORD, POOR_PARAPHRASES, PROMPT, SOURCE, TANGENT

# Before every later sentence stand characters that take two UTF-16 units, and an accent of its own.
OPENING = "My dog 🐶 and my cat 🐱 live in Rene\u0301e's café with us 👨‍👩‍👧."
ESSAY = [OPENING, *ON_TOPIC[:3], TANGENT, *ON_TOPIC[3:]]
REVISION = [OPENING, "A rabbit is a quiet pet for a small flat.", *ON_TOPIC]
SOURCES = [SOURCE, "Owls hunt small animals at night.", "Bees carry pollen from flower to flower."]
OWL_ANSWER = "🦉 After dark, little creatures are caught by an owl."
STAFF = {"admin": Role.ADMIN, "teacher": Role.TEACHER, "colleague": Role.TEACHER, "leaver": Role.TEACHER}
PUPILS = ["Zoë", "Uma", "Rafi", "Omar", "Dina", "Pia", "Remy", "Eli"]


def fill(scratch):
    school = SimpleNamespace(comments=[])
    _people(school)
    _essays(school)
    _paraphrases(school)
    _bin(school)
    _models(school, scratch)
    _piles(school)
    _traces(school)
    return school


def _people(school):
    for name, role in (STAFF | dict.fromkeys(PUPILS, Role.PUPIL)).items():
        username = name.lower().replace("ë", "e")
        setattr(school, username, create_user(role, name.title(), "(made up)", PASSWORD, username))
    school.pupil = school.zoe
    staff.change_school(school.admin, "Made-up School", "Europe/Lisbon")
    school.group = classes.create_class(school.teacher, "Year 5")
    staff.hand_over(school.admin, school.group, school.colleague, keeps_others=True)
    classes.enrol(school.group, *(getattr(school, name.lower().replace("ë", "e")) for name in PUPILS))
    classes.set_archived(classes.create_class(school.teacher, "Last year"), is_archived=True)
    school.token, school.ended_token = (
        create_token(one, "Gradebook") for one in (school.teacher, school.leaver)
    )
    staff.deactivate(school.admin, school.leaver)
    school.invitation = staff.invite(school.admin, Role.TEACHER)
    school.reset_link = staff.reset_link(school.admin, school.colleague)
    erase_pupil(school.admin, school.eli)


def _hand_in(work, sentences):
    write(work, f"{sentences[0]}\n\n{' '.join(sentences[1:])}")
    submission = submissions.hand_in(work)
    run_due_jobs()
    return submission


def _comment(school, submission, index, text):
    comment = marking.add_comment(
        submission.work, school.teacher, f"{submission.pk}-{index}", text, reusable=True
    )
    school.comments.append((submission, comment.quote, text))
    return comment


def _essays(school):
    teacher = school.teacher
    school.prompt = prompts.create_prompt(teacher, "Pets 🐾", text="Should a family keep a pet?")
    passage = "Half of all homes have a pet. Some people say that animals cost too much."
    prompts.edit_prompt(school.prompt, text=PROMPT, passage=passage, min_words=20, max_words=300)
    run_due_jobs()
    prompts.add_words(school.prompt, "hamster, vet")
    prompts.pin_word(school.prompt, "pet")
    prompts.remove_word(school.prompt, "animal")
    prompts.edit_prompt(school.prompt, strictness="strict", points=["Say what you think", "Give reasons"])
    prompts.try_text(school.prompt, "A hamster is a small pet. The train was late again.")
    items.share(school.prompt)
    due_at = timezone.now() + timedelta(days=7)
    school.essay = assigning.assign(school.prompt, school.group, scale="20", due_at=due_at)
    zoe, uma, rafi, omar, dina = (
        works.open_work(school.essay, getattr(school, name))
        for name in ("zoe", "uma", "rafi", "omar", "dina")
    )

    # Released, with an objection to a check, and a highlight dismissed and one added.
    write(zoe, "This is how I first began, and then I wiped all of it out again.")
    submissions.object_to_highlight(checked(zoe, " ".join(ESSAY)), ESSAY.index(TANGENT))
    school.released = _hand_in(zoe, ESSAY)
    submissions.correct_highlight(school.released, ESSAY.index(TANGENT), teacher, is_off_topic=False)
    submissions.correct_highlight(school.released, 5, teacher, is_off_topic=True)
    _comment(school, school.released, 2, "A warm reason 👍")
    _comment(school, school.released, 6, "A clear ending")
    _comment(school, school.released, 1, "Thought better of this").move_to_bin()
    school.comments.pop()
    marking.set_mark(zoe, "17", "Well argued, Zoë.")
    marking.release(zoe)
    works.note_seen(zoe)

    # Marked, and not released.
    _comment(school, _hand_in(uma, ESSAY), 4, "Is this about pets?")
    marking.set_mark(uma, "12", "Stay with the question.")

    # Returned, revised, and returned again: the first comment is on a text that has been replaced.
    _comment(school, _hand_in(rafi, ESSAY), 3, "Give an example here")
    marking.set_mark(rafi, "9", "Try once more.")
    marking.return_for_revision(rafi)
    works.start_revision(rafi)
    _comment(school, _hand_in(rafi, REVISION), 1, "Say more about the rabbit")
    marking.set_mark(rafi, "14", "Nearly there now.")
    marking.return_for_revision(rafi)

    # An objection that waits for the teacher, and a draft that nobody has checked.
    submissions.object_to_highlight(_hand_in(omar, ESSAY), ESSAY.index(TANGENT))
    write(dina, "I have only begun to write about my goldfish")
    assigning.extend_by_days(dina, 2)
    assigning.excuse(works.open_work(school.essay, school.pia))


def _paraphrases(school):
    exercise = exercises.create_exercise(
        school.teacher, "Animals", [*SOURCES, "Bats sleep upside down."], " ".join(SOURCES), ["pollen"]
    )
    beavers, owls, bees, bats = exercises.sentences_of(exercise.pk)
    exercises.set_model_answer(beavers, GOOD_PARAPHRASE)
    exercises.try_answer(owls, "At night an owl hunts.")
    school.practice = assigning.assign(exercise, school.group, scale="A, B, C")
    zoe, uma = (works.open_work(school.practice, pupil) for pupil in (school.zoe, school.uma))

    def answer(work, sentence, text):
        attempts.save_answer(work, sentence, text)
        made = attempts.attempt(work, sentence, text)
        run_due_jobs()
        return made

    answer(zoe, beavers, GOOD_PARAPHRASE)
    attempts.rate(answer(zoe, owls, OWL_ANSWER), school.teacher, "quality", 6)
    answer(zoe, bats, "A bat hangs by its feet to rest.")
    exercises.edit_exercise(exercise, "Animals", SOURCES, exercise.passage, exercise.kept_terms)
    attempts.hand_in(zoe)
    marking.add_comment(zoe, school.teacher, str(owls.pk), "You turned it round nicely")
    marking.set_mark(zoe, "B", "Good variety.")
    marking.release(zoe)
    for text in POOR_PARAPHRASES:
        answer(uma, beavers, text)
        answer(uma, owls, text)
    for sentence, choice in ((beavers, "hint"), (beavers, "defend"), (owls, "skip")):
        attempts.take_help(uma, sentence, choice)
    attempts.save_answer(uma, bees, "Pollen is moved by")

    school.test = assigning.assign(exercise, school.group, [school.rafi], holds_feedback=True, try_limit=1)
    answer(works.open_work(school.test, school.rafi), owls, "Night is when owls catch their food.")


def _bin(school):
    weather = prompts.create_prompt(school.teacher, "Weather", text="Describe a stormy day.")
    school.withdrawn = assigning.assign(weather, school.group, scale="10")
    work = works.open_work(school.withdrawn, school.zoe)
    _hand_in(work, ["The sky went dark at noon.", "Rain beat on our windows for hours."])
    marking.set_mark(work, "8", "")
    school.withdrawn.move_to_bin()
    write(works.open_work(school.essay, school.remy), "Parrots can talk to you.")
    classes.remove_pupil(school.group, school.remy)
    classes.create_class(school.teacher, "Made by mistake").move_to_bin()
    items.delete(prompts.create_prompt(school.teacher, "Holidays", text="Describe a holiday."))
    school.teacher.saved_comments.get(text="A clear ending").move_to_bin()


def _models(school, scratch):
    """The highlights are fitted on simulated corrections, since real ones would take sixty essays."""
    rated(school, some_pairs(sources=12, each=5))
    request_adaptation(school.admin, PARAPHRASE)
    run_due_jobs()
    switching.activate(school.admin, PARAPHRASE, Adaptation.objects.get().version)

    rows = np.zeros(400, highlights.ROW)
    rows["essay"], rows["margin"] = np.arange(400) // 10, np.random.default_rng(0).normal(-1.5, 2, 400)
    rows["is_off"], rows["is_marked"] = rows["margin"] >= 0.5, True
    caution, report = highlights.fit_and_measure(rows, 0)
    base, file = HIGHLIGHTS.shipped_version(), scratch / highlights.FIT_FILE
    name = write_fit(file, base, {"caution": caution})
    version = versions.add_version(HIGHLIGHTS.purpose, name, highlights.KIND, [file], base)
    Adaptation.objects.create(
        purpose=version.purpose, compared_with=base, report=asdict(report), version=version
    )
    switching.activate(school.admin, HIGHLIGHTS, version)
    switching.rescore(school.admin, HIGHLIGHTS)
    run_due_jobs()


def _piles(school):
    """One that is handed in, one that waits for the teacher, and one that waits for a worker."""
    school.uploaded = assigning.assign(school.prompt, school.group, [school.pia, school.dina])
    handed_in, school.pile = (
        start_pile(school.uploaded, [Member(f"{name}.txt", " ".join(ON_TOPIC).encode())])
        for name in ("Pia", "Dina")
    )
    run_due_jobs()
    confirm(handed_in, {handed_in.essays.get().pk: school.pia.pk})
    run_due_jobs()
    school.unread_pile = start_pile(school.uploaded, [Member("Late.txt", b"My tortoise is a slow pet.")])


def _traces(school):
    """What a running site leaves, with a check that is still waiting to be scored."""
    from django.contrib.auth.models import Group, Permission

    Client().post("/sign-in/", {"username": "uma", "password": "not her password"})
    Client().post("/sign-in/", {"username": "zoe", "password": PASSWORD})
    school.request = {"assignment": school.uploaded.pk, "pupil": school.dina.pk, "text": " ".join(ON_TOPIC)}
    headers = {"Authorization": f"Bearer {school.token}", "Idempotency-Key": "essay-1"}
    reply = Client().post("/api/v1/submissions/", school.request, "application/json", headers=headers)
    school.waiting_id = reply.json()["id"]
    heartbeats.beat(Heartbeat.Role.WORKER)
    Heartbeat.objects.update(seen_at=timezone.now() - timedelta(hours=1))
    ChoreState.objects.create(name="classroom.empty_bin", done_at=timezone.now())
    Group.objects.create(name="Unused by Draftlight").permissions.add(Permission.objects.earliest("pk"))
