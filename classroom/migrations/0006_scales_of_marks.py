from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Exists, OuterRef, Subquery


def fill(apps: Apps, _editor: object) -> None:
    """Each mark's scale, and who has a namesake in a class."""
    scale = (
        apps.get_model("classroom", "Work").objects.filter(pk=OuterRef("work")).values("assignment__scale")
    )
    apps.get_model("classroom", "Mark").objects.update(scale=Subquery(scale))
    members = apps.get_model("classroom", "Membership").objects
    namesake = members.filter(
        school_class=OuterRef("school_class"), pupil__sort_name=OuterRef("pupil__sort_name")
    )
    doubled = members.filter(Exists(namesake.exclude(pk=OuterRef("pk"))))
    apps.get_model("accounts", "User").objects.filter(pk__in=doubled.values("pupil")).update(
        has_namesake=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_sort_names"),
        ("classroom", "0005_concerns_and_hint_kinds"),
    ]

    operations = [
        migrations.AddField(
            model_name="mark",
            name="scale",
            field=models.CharField(blank=True, help_text="The assignment's, at the time.", max_length=200),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
