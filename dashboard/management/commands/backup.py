from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import Error

from dashboard.backup import background, saving
from dashboard.models import Backup
from jobs.commands import ScoringCommand


class Command(ScoringCommand):
    help = "Writes everything to one file, and prints its path. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="or a folder; default: the backup folder")

    def handle(self, *args: Any, **options: Any) -> None:
        path = saving.save("manual", options["file"])
        with suppress(Error):  # the file is good even if the database is not migrated yet, or is full
            Backup.objects.create(**background.describe(path))
        self.stdout.write(str(path))
