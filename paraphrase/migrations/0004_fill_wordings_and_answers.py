"""Joins edited sentences to their new wordings, records what was handed in, and keeps ratings shown."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import combinations

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F

# Stricter than for an edit that is seen as it happens: these two may have stood side by side.
SAME_SENTENCE_FROM = 0.75


def join_wordings(apps: Apps, _editor: object) -> None:
    sentences = apps.get_model("paraphrase", "Sentence").objects
    for exercise_id in set(sentences.filter(is_retired=True).values_list("exercise", flat=True)):
        rows = list(sentences.filter(exercise=exercise_id).order_by("id"))
        tried = {row.pk: list(row.attempts.values_list("pk", flat=True)) for row in rows}
        words = {row.pk: re.findall(r"\w+", row.text.casefold()) for row in rows}
        pairs = [
            (SequenceMatcher(None, words[old.pk], words[new.pk], autojunk=False).ratio(), old, new)
            for old, new in combinations(rows, 2)
            if old.is_retired and all(pk > max(tried[old.pk], default=0) for pk in tried[new.pk])
        ]
        taken = set()
        for likeness, old, new in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness >= SAME_SENTENCE_FROM and not old.replaced_by_id and new.pk not in taken:
                taken.add(new.pk)
                old.replaced_by = new
                old.save(update_fields=["replaced_by"])


def record_answers(apps: Apps, _editor: object) -> None:
    """In a test the last try, and otherwise the one rated highest by the model or the teacher."""
    answer_model = apps.get_model("paraphrase", "HandedInAnswer")
    reworded = apps.get_model("paraphrase", "Sentence").objects.exclude(replaced_by=None)
    successors = dict(reworded.values_list("pk", "replaced_by"))
    qualities = dict(
        apps.get_model("paraphrase", "AttemptResult").objects.order_by("id").values_list("attempt", "quality")
    )
    ratings = apps.get_model("paraphrase", "TeacherRating").objects.filter(dimension="quality")
    for pk, score in dict(ratings.order_by("id").values_list("attempt", "score")).items():
        qualities[pk] = max(score, qualities.get(pk, 0))
    works = apps.get_model("classroom", "Work").objects.exclude(handed_in_at=None)
    for work in works.filter(assignment__item__kind="paraphrase").select_related("assignment"):
        tries = defaultdict(list)
        for pk, sentence_id in work.attempts.values_list("pk", "sentence"):
            while sentence_id in successors:
                sentence_id = successors[sentence_id]
            tries[sentence_id].append((0 if work.assignment.holds_feedback else qualities.get(pk, 0), pk))
        if hand_in := work.hand_ins.last():
            answer_model.objects.bulk_create(
                answer_model(hand_in=hand_in, attempt_id=max(found)[1]) for found in tries.values()
            )


def share_ratings(apps: Apps, _editor: object) -> None:
    ratings = apps.get_model("paraphrase", "TeacherRating").objects
    ratings.update(shared_at=F("created_at"))
    defended = apps.get_model("paraphrase", "SentenceState").objects.exclude(defended=None)
    ratings.filter(attempt__in=defended.values("defended")).update(is_reply=True)


class Migration(migrations.Migration):
    dependencies = [("paraphrase", "0003_boxes_wordings_and_sharing")]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (join_wordings, record_answers, share_ratings)
    ]
