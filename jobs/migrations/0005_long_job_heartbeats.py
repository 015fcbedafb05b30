from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0004_model_versions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="heartbeat",
            name="role",
            field=models.CharField(
                choices=[("worker", "Worker"), ("scheduler", "Scheduler"), ("long_jobs", "Long Jobs")],
                max_length=10,
            ),
        ),
    ]
