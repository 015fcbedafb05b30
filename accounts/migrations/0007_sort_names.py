from django.apps.registry import Apps
from django.db import migrations, models

import accounts.names


def fill_sort_names(apps: Apps, _editor: object) -> None:
    for user in list(apps.get_model("accounts", "User").objects.all()):
        user.save(update_fields=["sort_name"])  # the field works it out


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_spelling_and_safeguarding"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="user",
            options={"ordering": ["sort_name", "id"]},
        ),
        migrations.AddField(
            model_name="user",
            name="has_namesake",
            field=models.BooleanField(default=False, editable=False, help_text="In one of their classes."),
        ),
        migrations.AddField(
            model_name="user",
            name="sort_name",
            field=accounts.names.SortNameField(db_index=True, default="", editable=False, max_length=200),
        ),
        migrations.RunPython(fill_sort_names, migrations.RunPython.noop),
    ]
