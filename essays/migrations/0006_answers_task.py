from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("essays", "0005_anchors_to_offsets"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="task",
            field=models.JSONField(
                default=dict, help_text="Whether it answers the task; empty if that was not checked."
            ),
        ),
    ]
