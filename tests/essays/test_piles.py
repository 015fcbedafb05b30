from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom import marking
from classroom.models import Assignment, Membership
from classroom.standings import assignment_standings
from essays import submissions
from essays.background import SCORE_SUBMISSION
from essays.drafts import draft_of
from essays.models import Pile, PileEssay, PileFile, Submission
from essays.piles.reading import DISCARD_OLD, READ_FILE
from jobs.chores import CHORES
from jobs.models import Job, Priority
from jobs.runner import run_due_jobs
from tests.actions import at_once, write
from tests.documents import docx_of, pdf_of, zip_of
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY

ESSAY = FOCUSED_ESSAY.encode()


@pytest.fixture
def teacher(school, client_for):
    Job.objects.all().delete()  # the prompt's analysis, which reading does not need
    return client_for(school.teacher)


def send(teacher, school, files):
    sent = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return teacher.post(reverse("upload_essays", args=[school.assignment.pk]), {"files": sent})


def read(teacher, school, files):
    url = send(teacher, school, files).url
    run_due_jobs()
    return url, teacher.get(url).context


def suggested(page):
    return {f"essay-{one.essay.pk}": one.pupil_id or "" for one in page["matches"]}


def test_a_pile_becomes_scored_hand_ins_and_nothing_raw_is_kept(school, teacher):
    packed = zip_of({"Carl Test/essay.pdf": pdf_of(DRIFTING_ESSAY), "scan.pdf": pdf_of(scanned_pages=1)})
    url = send(teacher, school, {"zoe.docx": docx_of(FOCUSED_ESSAY), "5B.zip": packed}).url
    assert "0 of 2 read" in teacher.get(url).text
    run_due_jobs()
    assert not PileFile.objects.exists()
    page = teacher.get(url)
    assert "5B.zip/scan.pdf is a scan" in page.text
    assert "0 of 2 checked" in teacher.post(url, suggested(page.context), follow=True).text
    assert set(Job.objects.values_list("priority", flat=True)) == {Priority.BULK}
    run_due_jobs()
    rows = teacher.get(url, follow=True).context["rows"]
    assert [row.standing.pupil for row in rows] == [school.classmate, school.pupil]
    assert [row.standing.work.submissions.get().text for row in rows] == [DRIFTING_ESSAY, FOCUSED_ESSAY]
    assert rows[0].concern > rows[1].concern
    assert teacher.get(url).url.endswith("?order=attention")
    assert not PileEssay.objects.exists()


def test_confirming_twice_at_once_hands_in_once(transactional_db, school, teacher, client_for):
    url, page = read(teacher, school, {"Zoe Test.txt": ESSAY})
    clients = [client_for(school.teacher) for _ in range(3)]
    assert {reply.status_code for reply in at_once(lambda n: clients[n].post(url, suggested(page)), 3)} == {
        302
    }
    assert Submission.objects.count() == Job.objects.filter(kind=SCORE_SUBMISSION.name).count() == 1


def test_two_essays_for_one_pupil_and_a_pupil_of_another_class_are_caught(school, teacher):
    url, page = read(teacher, school, {"Zoe Test.txt": ESSAY, "Zoe Test (2).txt": ESSAY})
    assert set(suggested(page).values()) == {""}
    refused = teacher.post(url, dict.fromkeys(suggested(page), school.pupil.pk))
    assert "More than one essay is set for Zoë Test" in refused.text
    assert set(suggested(refused.context).values()) == {school.pupil.pk}
    assert teacher.post(url, {next(iter(suggested(page))): school.other_pupil.pk}).status_code == 422
    assert not Submission.objects.exists()


def test_a_late_upload_is_not_late_work_and_the_pupils_draft_is_kept(school, teacher):
    now = timezone.now()
    Membership.objects.update(joined_at=now - timedelta(days=9))
    Assignment.objects.update(due_at=now - timedelta(days=2))
    write(school.work, "My own words.")
    url, page = read(teacher, school, {"Zoe.txt": b"My own words. And more.", "Carl.txt": ESSAY})
    teacher.post(url, suggested(page))
    standings = assignment_standings(Assignment.objects.get())
    assert [(one.status, one.is_late) for one in standings] == [("handed_in", False)] * 2
    assert draft_of(school.work).versions.get().text == "My own words."


def test_a_hand_in_is_followed_only_by_choice_and_only_by_another_text(school, teacher):
    write(school.work, FOCUSED_ESSAY)
    submissions.hand_in(school.work)
    marking.set_mark(school.work, "7", "")
    for text, texts in ((ESSAY, [FOCUSED_ESSAY]), (b"New.", [FOCUSED_ESSAY, "New."])):
        url, page = read(teacher, school, {"Zoe.txt": text})
        assert "handed in already" in page["matches"][0].note
        teacher.post(url, dict.fromkeys(suggested(page), school.pupil.pk))
        school.work.refresh_from_db()
        assert [one.text for one in school.work.submissions.order_by("id")] == texts
        assert (school.work.mark, bool(school.work.marked_at)) == ("7", len(texts) == 1)


def test_a_changed_file_and_one_that_kills_the_worker_are_named(school, teacher):
    url = send(teacher, school, {"a.txt": ESSAY, "b.txt": ESSAY, "Zoe.txt": ESSAY}).url
    PileFile.objects.filter(name="a.txt").update(data=b"Changed.")
    Job.objects.filter(target_id=PileFile.objects.get(name="b.txt").pk).update(state=Job.State.FAILED)
    run_due_jobs()
    page = teacher.get(url)
    assert "a.txt is damaged" in page.text and "b.txt could not be read" in page.text
    teacher.post(url, suggested(page.context))
    assert (Submission.objects.count(), PileFile.objects.count()) == (1, 0)


def test_cancelling_drops_the_files_and_their_jobs(school, teacher):
    send(teacher, school, {"a.txt": ESSAY})
    teacher.post(reverse("cancel_pile", args=[Pile.objects.get().pk]))
    assert not (PileFile.objects.exists() or Job.objects.filter(kind=READ_FILE.name).exists())


def test_an_upload_that_nobody_confirms_goes_after_30_days(school, teacher):
    send(teacher, school, {"old.txt": ESSAY})
    Pile.objects.update(created_at=timezone.now() - timedelta(days=31))
    send(teacher, school, {"new.txt": ESSAY})
    CHORES[DISCARD_OLD.name].run()
    assert PileFile.objects.get().name == "new.txt"


def test_the_limits_of_an_upload(school, teacher):
    many = {f"{number}.txt": b"Dogs." for number in range(1001)}
    assert "The most is 1,000" in send(teacher, school, many).text
    half = bytes(11 * 2**20)
    assert "over 20 MB" in send(teacher, school, {"a": half, "b": half}).text
    _, page = read(teacher, school, {"big.pdf": half * 2, "Zoe.txt": ESSAY})
    assert (len(page["matches"]), page["unread"][0][:21]) == (1, "big.pdf is over 20 MB")
    many.popitem()
    assert "0 of 1000 read" in teacher.get(send(teacher, school, many).url).text


def test_the_limits_hold_across_the_files_of_a_pile(school, teacher, monkeypatch):
    monkeypatch.setattr("essays.piles.reading.MAX_UNPACKED_BYTES", len(ESSAY) + 1)
    _, page = read(teacher, school, dict.fromkeys(["a.zip", "b.zip"], zip_of({"Zoe.txt": ESSAY})))
    assert "b.zip takes the upload over 100 MB" in page["unread"][0]
    sheet = b"name,text\n" + b"Someone,Dogs.\n" * 1000
    url, page = read(teacher, school, {"a.csv": sheet, "b.csv": sheet})
    assert "a.csv takes the upload over 1,000 essays" in page["unread"][0]
    choices = suggested(page) | {
        f"essay-{page['matches'][0].essay.pk}": school.pupil.pk,
        "csrfmiddlewaretoken": "",
    }
    assert teacher.post(url, choices).status_code == 302


def test_the_list_makes_a_fixed_number_of_queries(school, teacher):
    counts = set()
    for size in (1, 9):
        url, _ = read(teacher, school, {f"Zoe {number}.txt": ESSAY for number in range(size)})
        with CaptureQueriesContext(connection) as queries:
            teacher.get(url)
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_pupils_own_file(school, client_for):
    def upload(data):
        sent = {"file": SimpleUploadedFile("mine", data), "replaced": "Not saved\r\nyet."}
        url = reverse("upload_own_file", args=[school.work.pk])
        return (
            client_for(school.pupil)
            .post(url, sent, headers={"X-Draftlight-User": str(school.pupil.pk)})
            .json()
        )

    assert "no words" in upload(b"")["error"]
    assert "only open Word files" in upload(pdf_of("Dogs."))["error"]
    assert upload(docx_of("Dogs.", "Cats.")) == {"text": "Dogs.\n\nCats."}
    assert draft_of(school.work).versions.get().text == "Not saved\nyet."
