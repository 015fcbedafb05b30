"""Each standing hand-in and each mark becomes the first row of its history."""

from django.apps.registry import Apps
from django.db import migrations


def fill(apps: Apps, _editor: object) -> None:
    work_model, hand_in_model, mark_model = (
        apps.get_model("classroom", name) for name in ("Work", "HandIn", "Mark")
    )
    for work in work_model.objects.order_by("id").iterator():
        hand_in = work.handed_in_at and hand_in_model.objects.create(work=work, created_at=work.handed_in_at)
        if work.mark or work.note:
            # A later hand-in empties `marked_at`, so a mark that has one judged the standing hand-in.
            judged = hand_in if work.marked_at else None
            mark_model.objects.create(
                work=work, hand_in=judged, mark=work.mark, note=work.note, created_at=work.marked_at
            )


class Migration(migrations.Migration):
    dependencies = [("classroom", "0003_history_and_spans")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
