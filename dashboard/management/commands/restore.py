from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.backup import restoring
from jobs.commands import ScoringCommand


class Command(ScoringCommand):
    help = (
        "Replaces everything in the database with a backup, after saving what is there. Stop the site first."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--check", action="store_true", help="only say whether the backup is whole")
        parser.add_argument(
            "--as-it-was",
            action="store_true",
            help="also bring back the accounts, passwords, tokens and pupils that were ended or erased since",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with restoring.checked(options["file"]) as backup:
            rows = sum(table.rows for table in backup.manifest.tables.values())
            self.stdout.write(f"The backup of {backup.made_at:%Y-%m-%d %H:%M} UTC is whole: {rows:,} rows.")
            for name in backup.unknown_tables:
                self.stdout.write(f"Its table {name} is not one of Draftlight's, so it is not restored.")
            if options["check"]:
                return
            replaced = restoring.restore(backup, as_it_was=options["as_it_was"], tell=self.stdout.write)
        if replaced:
            self.stdout.write(f"What was here before is saved in {replaced}")
        self.stdout.write("Restored. Everyone has to sign in again.")
