from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.errors import Refused
from dashboard.adapting import switching
from dashboard.adapting.learners import PARAPHRASE
from scoring import ScoringError


class Command(BaseCommand):
    help = "Stores a paraphrase model in the database, as a version that the admin can activate."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="a folder that train_paraphrase wrote")
        parser.add_argument(
            "--activate", action="store_true", help="rate pupils' answers with it from now on"
        )

    def handle(self, *args: Any, folder: Path, activate: bool, **options: Any) -> None:
        try:
            version = switching.add_folder(folder)
            if activate:
                switching.activate(None, PARAPHRASE, version)
        except (ScoringError, Refused) as error:
            raise CommandError(str(error)) from error
        next_step = "It is in use." if version.is_active else "Activate it under Admin, Models."
        self.stdout.write(f"Added {version}. {next_step}")
