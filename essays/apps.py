from django.apps import AppConfig


class EssaysConfig(AppConfig):
    name = "essays"

    def ready(self) -> None:
        from classroom import kinds as work_kinds
        from essays import background, reading_notes
        from essays.kind import EssayKind
        from essays.piles.confirming import HAND_IN
        from essays.piles.reading import DISCARD_OLD, READ_FILE
        from jobs import chores
        from jobs import kinds as job_kinds

        work_kinds.register(EssayKind())
        for kind in (background.ANALYSE_PROMPT, background.SCORE_SUBMISSION, background.SCORE_TRIAL):
            job_kinds.register(kind)
        for kind in (background.RESCORE_SUBMISSION, background.FIND_HINTS, background.READ_DRAFT):
            job_kinds.register(kind)
        for kind in (background.READ_AHEAD, READ_FILE, HAND_IN):
            job_kinds.register(kind)
        chores.register(DISCARD_OLD)
        chores.register(reading_notes.FORGET_OLD)
