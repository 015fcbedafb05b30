"""Every page makes as many queries in a larger school as in a small one."""

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from essays.models import Submission
from paraphrase.models import Attempt
from tests.scale.pages import pages
from tests.scale.school import Size, build_school

SMALL = Size(classes=2, pupils_a_class=10, assignments_a_class=2, checks=64)
LARGER = Size(classes=3, pupils_a_class=14, assignments_a_class=6, checks=900)


def query_counts(size):
    counts = {}
    with transaction.atomic():
        school = build_school(size)
        assert Submission.objects.filter(is_hand_in=False).count() + Attempt.objects.count() == size.checks
        for group in school.teacher.classes_taught.all():  # so a pupil's pages grow with their classes too
            group.pupils.add(school.pupil)
        for name, page in pages(school).items():
            with CaptureQueriesContext(connection) as queries:
                assert page.open().status_code < 400
            counts[name] = len(queries)
        transaction.set_rollback(True)
    return counts


def test_no_page_makes_more_queries_in_a_larger_school(db):
    small, larger = query_counts(SMALL), query_counts(LARGER)
    assert {"gradebook as teacher", "marking (paraphrase) as teacher", "my_progress as pupil"} <= set(small)
    assert larger == small
