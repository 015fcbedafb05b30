"""Comments get offsets in place of a sentence's number, and the history gets each essay's hand-ins."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def anchor_comments(apps: Apps, _editor: object) -> None:
    submissions = apps.get_model("essays", "Submission").objects
    for comment in list(apps.get_model("classroom", "Comment").objects.all()):
        name, _, index = comment.anchor.partition("-")
        if not (name.isdecimal() and index.isdecimal()):
            comment.end = len(comment.quote)  # on a whole answer
        elif submission := submissions.filter(pk=name, work=comment.work_id).first():
            comment.anchor = name
            comment.start, comment.end = _offsets(submission, int(index), comment.quote)
        comment.save(update_fields=["anchor", "start", "end"])


def _offsets(submission: Any, index: int, quote: str) -> tuple[int, int]:
    """The quote decides: rescoring may have given that number to another sentence."""
    for result in submission.results.order_by("-id"):
        for sentence in result.sentences[index : index + 1]:
            if submission.text[sentence["start"] : sentence["end"]] == quote:
                return sentence["start"], sentence["end"]
    start = submission.text.find(quote)
    return (start, start + len(quote)) if start >= 0 else (0, 0)


def name_hand_ins(apps: Apps, _editor: object) -> None:
    hand_ins, marks = (apps.get_model("classroom", name).objects for name in ("HandIn", "Mark"))
    handed_in = apps.get_model("essays", "Submission").objects.filter(is_hand_in=True).order_by("-id")
    for pk, work_id, created_at in list(handed_in.values_list("pk", "work", "created_at")):
        if not hand_ins.filter(work=work_id, anchor="").update(anchor=str(pk)):
            earlier = hand_ins.create(work_id=work_id, anchor=str(pk), created_at=created_at)
            marks.filter(work=work_id, hand_in=None).exclude(created_at__lt=created_at).update(
                hand_in=earlier
            )


def keep_corrections_shown(apps: Apps, _editor: object) -> None:
    """Pupils have seen them already."""
    apps.get_model("essays", "Correction").objects.update(shared_at=F("created_at"))


class Migration(migrations.Migration):
    dependencies = [("classroom", "0004_fill_history"), ("essays", "0004_late_words_and_sharing")]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (anchor_comments, name_hand_ins, keep_corrections_shown)
    ]
