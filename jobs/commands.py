import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from scoring import ScoringError


class ScoringCommand(BaseCommand):
    """A command that needs no database, and reports a user's mistake without a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except ScoringError as error:
            raise CommandError(str(error)) from error
        except BrokenPipeError:  # as in `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
