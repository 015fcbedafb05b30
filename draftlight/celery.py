import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "draftlight.settings")

app = Celery("draftlight", include=["jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # or a web server's threads would each get an unconfigured app
