from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "classroom"

    def ready(self) -> None:
        from classroom.bin import EMPTY_BIN
        from jobs import chores

        chores.register(EMPTY_BIN)
