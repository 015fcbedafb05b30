from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_makers_of_earlier_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="school",
            name="help_line",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="school",
            name="notices_concerns",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="school",
            name="spelling",
            field=models.CharField(
                choices=[
                    ("any", "British and American both pass"),
                    ("british", "British"),
                    ("american", "American"),
                ],
                default="any",
                max_length=10,
            ),
        ),
    ]
