from django.apps import AppConfig


class EssaysConfig(AppConfig):
    name = "essays"

    def ready(self) -> None:
        from classroom import kinds as work_kinds
        from essays import background
        from essays.kind import EssayKind
        from essays.piles.reading import DISCARD_OLD, READ_FILE
        from jobs import chores
        from jobs import kinds as job_kinds

        work_kinds.register(EssayKind())
        for kind in (background.ANALYSE_PROMPT, background.SCORE_SUBMISSION, background.SCORE_TRIAL):
            job_kinds.register(kind)
        for kind in (background.RESCORE_SUBMISSION, background.FIND_HINTS, background.READ_DRAFT):
            job_kinds.register(kind)
        job_kinds.register(READ_FILE)
        chores.register(DISCARD_OLD)
