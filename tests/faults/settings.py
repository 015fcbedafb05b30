from draftlight.settings import *  # noqa: F403
from draftlight.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.faults.saboteur.Saboteur"]
