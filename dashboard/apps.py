from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class DashboardConfig(AppConfig):
    name = "dashboard"

    def ready(self) -> None:
        from dashboard.adapting.background import ADAPT
        from dashboard.backup import background
        from dashboard.pupils.wiping import WIPE
        from jobs import chores, kinds

        kinds.register(ADAPT)
        kinds.register(background.BACK_UP)
        kinds.register(WIPE)
        chores.register(background.NIGHTLY)
        pre_migrate.connect(background.back_up_before_migrating, sender=self)  # however `migrate` is reached
