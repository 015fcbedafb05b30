"""The real site, as `./run` starts it: web server, Celery worker and sweep."""

import os
import re
import signal
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.db import connection

from tests.actions import eventually

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Site:
    process: subprocess.Popen
    log: Path

    @property
    def output(self):
        return self.log.read_text()

    @property
    def url(self):
        return re.search(r"Draftlight is at (\S+)", self.output)[1]

    def processes(self, word=""):
        """Those of this site's own processes whose command line has `word`."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        return [
            child for child in children if child.status() != "zombie" and word in " ".join(child.cmdline())
        ]


def environment(**settings):
    ours = {"PYTHONPATH": str(ROOT), "DJANGO_SETTINGS_MODULE": "draftlight.settings"}
    return os.environ | ours | {name: str(value) for name, value in settings.items()}


def on_test_database():
    """Settings under which the site's processes share the test's database."""
    on_sqlite = connection.vendor == "sqlite"
    url = "sqlite:///{NAME}" if on_sqlite else "postgresql://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}"
    return {"DATABASE_URL": url.format(**connection.settings_dict), "DRAFTLIGHT_WORKER_PROCESSES": 1}


@contextmanager
def running_site(folder, *arguments, **settings):
    log = folder / "site.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            [sys.executable, "-m", "draftlight", "--port", "0", *arguments],
            env=environment(**settings),
            cwd=folder,
            stdout=file,
            stderr=subprocess.STDOUT,
        )
    site = Site(process, log)
    try:
        eventually(lambda: "Ctrl-C stops" in site.output or process.poll() is not None, 600)
        assert process.poll() is None, site.output
        urllib.request.urlopen(f"{site.url}/sign-in/", timeout=120).close()
        yield site
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(60)
        print(site.output)
