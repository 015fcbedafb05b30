from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.errors import Refused
from dashboard import audit
from dashboard.adapting.export import ratings_csv


class Command(BaseCommand):
    help = "Writes teachers' ratings as a CSV file that train_paraphrase reads, without pupils' names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            file.write_bytes(ratings_csv())
        except Refused as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"Could not write {file}: {error.strerror}. Choose another place.") from error
        audit.record(audit.Act.EXPORT_RATINGS, None)
        self.stdout.write(f"Wrote {file}.")
