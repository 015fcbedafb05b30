"""Keeps what a release stores and offers, so that every later one is tested against it.

In a checkout of the release: python -m tests.released.making tests/released/VERSION
"""

import gzip
import io
import json
import os
import shutil
import socket
import sys
import tempfile
from pathlib import Path

import django


def run(*command):
    from django.core.management import call_command

    call_command(*command, stdout=io.StringIO())


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def keep_database(target, scratch):
    from django.db import connection

    from dashboard.backup import tables
    from dashboard.models import Backup

    run("backup", scratch / "earlier.zip")
    Backup.objects.update(path="/srv/draftlight/backups/earlier.zip")
    with connection.cursor() as cursor:
        for table in tables.own_tables():
            assert cursor.execute(f"SELECT 1 FROM {table}").fetchone(), f"Give {table} a row in school.py."
        cursor.execute("VACUUM INTO %s", [str(scratch / "school.sqlite3")])
    content = (scratch / "school.sqlite3").read_bytes()
    assert bytes(scratch) not in content and bytes(Path.cwd()) not in content
    (target / "school.sqlite3.gz").write_bytes(gzip.compress(content))
    run("backup", target / "backup.zip")


def keep_models(target, scratch):
    from scoring.paraphrase.labelled import CORPUS_FILES

    from jobs import version_files, versions
    from tests.tiny_networks import tiny_encoder

    for version in versions.active_versions():
        shutil.copytree(version_files.fetch(version), target / "adapted" / version.purpose)
    pairs = scratch / "pairs.csv"
    pairs.write_text("".join(Path(CORPUS_FILES[0]).read_text().splitlines(keepends=True)[:61]))
    run("train_paraphrase", pairs, "--output", target / "trained" / "extra-trees")
    os.chdir(scratch)  # the manifest names the encoder's folder
    network = ["--model", "bert", "--encoder", str(tiny_encoder(Path("tiny-encoder"))), "--epochs", "1"]
    run("train_paraphrase", pairs, *network, "--output", target / "trained" / "bert")


def make(target, scratch):
    from classroom.library.files import export_items
    from classroom.models import LibraryItem

    from .. import interface
    from . import school, shown

    run("migrate")
    made = school.fill(scratch)
    write_json(target / "shown.json", shown.describe(made))
    (target / "library.json").write_text(export_items(list(LibraryItem.objects.order_by("id"))))
    keep_database(target, scratch)
    write_json(target / "interface.json", interface.describe(scratch))
    keep_models(target, scratch)


if __name__ == "__main__":
    (folder := Path(sys.argv[1]).absolute()).mkdir()
    socket.gethostname = lambda: "school-server"
    with tempfile.TemporaryDirectory() as temporary:
        for name in ("DATABASE_URL", "REDIS_URL", "DRAFTLIGHT_BACKUP_DIR"):
            os.environ.pop(name, None)  # never a school's real data
        os.environ.update(
            DJANGO_SETTINGS_MODULE="draftlight.settings",
            DRAFTLIGHT_DATA_DIR=temporary,
            DRAFTLIGHT_TIME_ZONE="UTC",
            DRAFTLIGHT_ALLOWED_HOSTS="testserver",
        )
        django.setup()
        make(folder, Path(temporary))
