from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "classroom"

    def ready(self) -> None:
        from classroom.bin import EMPTY_BIN
        from classroom.own_work.comparing import CATCH_UP, COMPARE
        from classroom.own_work.timing import END_TIME
        from jobs import chores, kinds

        chores.register(EMPTY_BIN)
        chores.register(CATCH_UP)
        kinds.register(COMPARE)
        kinds.register(END_TIME)
