from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "lms"

    def ready(self) -> None:
        from classroom.work import MARK_WATCHERS
        from jobs import chores, kinds
        from lms import marks, nightly, rosters

        chores.register(nightly.CATCH_UP)
        kinds.register(marks.SEND_MARKS)
        kinds.register(rosters.READ_ROSTER)
        MARK_WATCHERS.append(marks.note_change)
