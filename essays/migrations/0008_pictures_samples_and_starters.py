import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("essays", "0007_hints_and_plans"),
    ]

    operations = [
        migrations.AddField(
            model_name="promptversion",
            name="meanings",
            field=models.JSONField(
                default=list, help_text="word, meaning and example, where a teacher gave any"
            ),
        ),
        migrations.AddField(
            model_name="promptversion",
            name="pictures",
            field=models.JSONField(default=list, help_text="checksum, description, width and height of each"),
        ),
        migrations.AddField(
            model_name="promptversion",
            name="samples",
            field=models.JSONField(default=list, help_text="The teacher's answers. No pupil may see them."),
        ),
        migrations.AddField(
            model_name="promptversion",
            name="starters",
            field=models.JSONField(default=list, help_text="Beginnings of sentences, for pupils to use."),
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("checksum", models.CharField(help_text="SHA-256", max_length=64)),
                ("media_type", models.CharField(max_length=20)),
                ("data", models.BinaryField()),
                (
                    "prompt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="essays.prompt",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("prompt", "checksum"), name="picture_once_a_prompt")
                ],
            },
        ),
    ]
