import os
import warnings

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "draftlight.settings")

# The launcher says this once, and without advice about flags that it does not have.
warnings.filterwarnings("ignore", "You're running the worker with superuser")

app = Celery("draftlight", include=["jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # or a web server's threads would each get an unconfigured app
