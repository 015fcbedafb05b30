"""The real site, as `./run` starts it: web server, Celery worker and sweep."""

import os
import re
import signal
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.db import connection

from tests.waiting import eventually

ROOT = Path(__file__).resolve().parent.parent
DRAFTLIGHT = [sys.executable, "-m", "draftlight"]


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

    def wait_until_up(self):
        eventually(lambda: "Ctrl-C stops" in self.output or self.process.poll() is not None, 600)
        assert self.process.poll() is None, self.output
        if "Draftlight is at" in self.output:
            urllib.request.urlopen(f"{self.url}/health/ready/", timeout=120).close()

    def processes(self, word=""):
        """Those of this site's own processes whose command line has `word`."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if child.status() != "zombie" and word in " ".join(child.cmdline()):
                    found.append(child)
        return found


def environment(**settings):
    ours = {"PYTHONPATH": str(ROOT), "DJANGO_SETTINGS_MODULE": "draftlight.settings"}
    return os.environ | ours | {name: str(value) for name, value in settings.items()}


def on_test_database():
    """Settings under which the site's processes share the test's database."""
    on_sqlite = connection.vendor == "sqlite"
    url = "sqlite:///{NAME}" if on_sqlite else "postgresql://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}"
    return {"DATABASE_URL": url.format(**connection.settings_dict), "DRAFTLIGHT_WORKER_PROCESSES": 1}


def start(*arguments, **settings):
    """Runs a `draftlight` command that ends by itself."""
    command = [*DRAFTLIGHT, *arguments]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=120)


@contextmanager
def started(folder, command, **settings):
    """Yields at once, so that several parts can start together."""
    folder.mkdir(exist_ok=True)
    log = folder / "site.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            command, env=environment(**settings), cwd=folder, stdout=file, stderr=subprocess.STDOUT
        )
    site = Site(process, log)
    try:
        yield site
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(60)
        print(site.output)


@contextmanager
def running_site(folder, *arguments, **settings):
    with started(folder, [*DRAFTLIGHT, "--port", "0", *arguments], **settings) as site:
        site.wait_until_up()
        yield site
