import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import classroom.models.assignments


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0004_fill_history"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="hint_kinds",
            field=models.JSONField(
                default=classroom.models.assignments.every_hint_kind,
                help_text="Those that pupils get. None in a test.",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="word_level",
            field=models.CharField(
                choices=[
                    ("any", "All the top words"),
                    ("learner", "Easier words, for learners of English"),
                    ("young", "A few easy words, for young writers"),
                ],
                default="any",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Concern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("stretches", models.JSONField(help_text="start and end of each sentence that it is about")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "read_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "work",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="concerns",
                        to="classroom.work",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
