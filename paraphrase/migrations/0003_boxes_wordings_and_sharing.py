import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0004_fill_history"),
        ("paraphrase", "0002_blind_ratings_and_rescoring"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="model_answers",
            field=models.JSONField(default=list, help_text="Those that the pupil could have seen by then."),
        ),
        migrations.AddField(
            model_name="sentence",
            name="replaced_by",
            field=models.ForeignKey(
                help_text="Its next wording, if it was edited.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="paraphrase.sentence",
            ),
        ),
        migrations.AddField(
            model_name="sentencestate",
            name="editor",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="sentencestate",
            name="editor_sequence",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sentencestate",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sentencestate",
            name="saw_model_answer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="teacherrating",
            name="is_reply",
            field=models.BooleanField(default=False, help_text="It answers “I think mine is right”."),
        ),
        migrations.AddField(
            model_name="teacherrating",
            name="shared_at",
            field=models.DateTimeField(help_text="When it was passed on to the pupil.", null=True),
        ),
        migrations.CreateModel(
            name="AnswerVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("word_count", models.PositiveIntegerField()),
                (
                    "late_for_revision",
                    models.PositiveIntegerField(
                        help_text="Set if it arrived after the box was handed in, at that revision.",
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="paraphrase.sentencestate",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="HandedInAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="paraphrase.attempt"
                    ),
                ),
                (
                    "hand_in",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="classroom.handin"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
