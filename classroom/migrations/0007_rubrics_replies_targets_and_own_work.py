import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0006_scales_of_marks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="notes_pastes",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="rubric",
            field=models.JSONField(default=dict, help_text="Empty, or a copy of a rubric's grid."),
        ),
        migrations.AddField(
            model_name="assignment",
            name="time_limit",
            field=models.PositiveSmallIntegerField(
                help_text="In minutes, from the pupil's start.", null=True
            ),
        ),
        migrations.AddField(
            model_name="comment",
            name="code",
            field=models.CharField(
                blank=True, help_text="The short code that it was given by.", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="comment",
            name="done_at",
            field=models.DateTimeField(help_text="When the pupil ticked it.", null=True),
        ),
        migrations.AddField(
            model_name="comment",
            name="has_unread_reply",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="comment",
            name="replies",
            field=models.JSONField(default=list, help_text="The pupil's, as texts."),
        ),
        migrations.AddField(
            model_name="handin",
            name="compared_at",
            field=models.DateTimeField(help_text="With the school's other hand-ins.", null=True),
        ),
        migrations.AddField(
            model_name="mark",
            name="levels",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="work",
            name="extra_minutes",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="work",
            name="levels",
            field=models.JSONField(default=list, help_text="The teacher's judgement on each criterion."),
        ),
        migrations.AddField(
            model_name="work",
            name="own_levels",
            field=models.JSONField(default=list, help_text="The pupil's."),
        ),
        migrations.AddField(
            model_name="work",
            name="started_at",
            field=models.DateTimeField(help_text="Only under a time limit.", null=True),
        ),
        migrations.CreateModel(
            name="Rubric",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted_at", models.DateTimeField(editable=False, null=True)),
                ("title", models.CharField(max_length=120)),
                ("grid", models.JSONField(help_text="See `classroom.rubrics.grid`.")),
                ("is_shared", models.BooleanField(default=False)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rubrics",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["title", "id"],
            },
        ),
        migrations.AddField(
            model_name="assignment",
            name="rubric_source",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="assignments",
                to="classroom.rubric",
            ),
        ),
        migrations.CreateModel(
            name="Target",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="targets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="targets",
                        to="classroom.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Overlap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("passages", models.JSONField()),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="classroom.handin"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="classroom.handin"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="one_overlap_per_pair")
                ],
            },
        ),
        migrations.CreateModel(
            name="Paste",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("words", models.PositiveIntegerField()),
                (
                    "key",
                    models.CharField(
                        help_text="The browser's, so that sending it again adds nothing.", max_length=40
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "work",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pastes",
                        to="classroom.work",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("work", "key"), name="one_paste_per_key")],
            },
        ),
        migrations.CreateModel(
            name="Shingle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.BigIntegerField()),
                (
                    "hand_in",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shingles",
                        to="classroom.handin",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["digest", "hand_in"], name="classroom_s_digest_a7380b_idx")],
            },
        ),
    ]
