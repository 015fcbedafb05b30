from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_chores")]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("worker", "Worker"), ("scheduler", "Scheduler")], max_length=10
                    ),
                ),
                ("host", models.CharField(max_length=255)),
                ("pid", models.PositiveIntegerField()),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("host", "pid"), name="one_heartbeat_per_process")
                ]
            },
        ),
        migrations.AddIndex(
            model_name="job", index=models.Index(fields=["finished_at"], name="job_finished_at")
        ),
    ]
