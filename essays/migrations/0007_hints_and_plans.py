import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0005_concerns_and_hint_kinds"),
        ("essays", "0006_answers_task"),
    ]

    operations = [
        migrations.CreateModel(
            name="Plan",
            fields=[
                ("revision", models.PositiveIntegerField(default=0)),
                ("editor", models.CharField(blank=True, max_length=40)),
                ("editor_sequence", models.PositiveIntegerField(default=0)),
                (
                    "work",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="plan",
                        serialize=False,
                        to="classroom.work",
                    ),
                ),
                ("text", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="HintList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model_version", models.CharField(max_length=100)),
                (
                    "hints",
                    models.JSONField(
                        help_text="start, end, kind, rule, message, suggestions and sureness of each"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hint_list",
                        to="essays.submission",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="IgnoredHint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("sentence", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rule", models.CharField(max_length=40)),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="essays.submission",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PlanVersion",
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
                    "plan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="essays.plan"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
