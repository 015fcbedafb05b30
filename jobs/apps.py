from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "jobs"

    def ready(self) -> None:
        from jobs import chores
        from jobs.pruning import prune

        chores.register(chores.Chore("jobs.prune", prune))
