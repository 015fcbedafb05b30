"""The audit of benchmarks/chaos.py passes a true record, and finds each kind of damage."""

from django.db import connection, transaction

from classroom.assigning import assign
from classroom.work import open_work
from essays import submissions
from essays.models import Submission
from paraphrase import attempts, exercises
from tests.actions import checked, finish_jobs, write
from tests.chaos.ledger import Audit, Ledger, audit
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, GOOD_PARAPHRASE, SOURCE

DAMAGE = {
    "UPDATE essays_draft SET text = 'Older.'": "lost",
    "UPDATE essays_draft SET revision = revision - 1": "lost",
    "UPDATE essays_draft SET revision = revision + 1": "doubled",
    "UPDATE paraphrase_sentencestate SET draft = ''": "lost",
    "UPDATE classroom_work SET handed_in_at = NULL": "lost",
    "DELETE FROM classroom_handin": "lost",
    "DELETE FROM essays_submission WHERE NOT is_hand_in": "lost",
    "DELETE FROM essays_submission WHERE is_hand_in": "lost",
    "DELETE FROM paraphrase_attempt": "lost",
    "DELETE FROM essays_result": "without_feedback",
    "DELETE FROM essays_hintlist": "without_feedback",
    "DELETE FROM paraphrase_attemptresult": "without_feedback",
}


def rows(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.description and cursor.fetchall()


def store_again(row, **changes):
    vars(row).update(id=None, **changes)
    type(row).objects.bulk_create([row])


def test_the_audit_passes_a_true_record_and_finds_each_kind_of_damage(school):
    exercise = exercises.create_exercise(school.teacher, "Animals", [SOURCE])
    [sentence], essay = exercises.sentences_of(exercise.pk), school.work
    practice = open_work(assign(exercise, school.group), school.pupil)
    attempts.save_answer(practice, sentence, GOOD_PARAPHRASE)
    attempt = attempts.attempt(practice, sentence, GOOD_PARAPHRASE)
    checked(essay, DRIFTING_ESSAY)
    write(essay, "Overtaken.")
    submissions.check(essay)
    write(essay, FOCUSED_ESSAY)
    submissions.hand_in(essay)
    finish_jobs()
    texts = [DRIFTING_ESSAY, "Overtaken.", FOCUSED_ESSAY]
    sent = [(kind, essay.pk, text) for kind, text in zip(["check", "check", "hand-in"], texts, strict=True)]
    ledger = Ledger(
        saves={(essay.pk, 0): texts, (practice.pk, sentence.pk): [GOOD_PARAPHRASE]},
        sent=[*sent, ("try", practice.pk, GOOD_PARAPHRASE)],
        shown={sent[0]},
        handed_in={essay.pk},
    )

    def found_after(damage, *arguments, **changes):
        with transaction.atomic():
            damage(*arguments, **changes)
            found = audit(ledger, rows)
            transaction.set_rollback(True)
        return {name for name, problems in vars(found).items() if problems}

    assert audit(ledger, rows) == Audit([], [], [])
    for statement, name in DAMAGE.items():
        assert found_after(rows, statement) == {name}, statement
    assert found_after(store_again, attempt.results.get(), turn=1) == {"doubled"}
    for row in (*Submission.objects.all(), attempt, essay.hand_ins.get()):
        assert "doubled" in found_after(store_again, row), row
