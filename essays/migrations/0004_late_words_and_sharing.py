from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("essays", "0003_rescoring"),
    ]

    operations = [
        migrations.AddField(
            model_name="correction",
            name="is_reply",
            field=models.BooleanField(
                default=False, help_text="It upholds a highlight that the pupil objected to."
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="shared_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="draftversion",
            name="late_for_revision",
            field=models.PositiveIntegerField(
                help_text="Set if it arrived after the box was handed in, at that revision.", null=True
            ),
        ),
    ]
