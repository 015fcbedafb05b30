from django.apps import AppConfig


class ParaphraseConfig(AppConfig):
    name = "paraphrase"

    def ready(self) -> None:
        from classroom import kinds as work_kinds
        from jobs import kinds as job_kinds
        from paraphrase import background
        from paraphrase.kind import ParaphraseKind

        work_kinds.register(ParaphraseKind())
        for kind in (background.RATE_ATTEMPT, background.RESCORE_ATTEMPT, background.RATE_TRIAL):
            job_kinds.register(kind)
        job_kinds.register(background.GET_READY)
