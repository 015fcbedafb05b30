"""The two ways to run a site: one command on SQLite, or docker-compose.yml's commands on real servers."""

import json
import re
import secrets
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

import psycopg
import yaml

from tests.pupils import Pupil
from tests.services import Postgres, Redis, free_port, running
from tests.site import DRAFTLIGHT, ROOT, Site, environment, running_site, started
from tests.waiting import eventually

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@dataclass
class Setup:
    parts: dict[str, Site]
    settings: dict
    postgres: Postgres | None = None
    redis: Redis | None = None

    @property
    def url(self):
        return next(iter(self.parts.values())).url

    @property
    def output(self):
        return "".join(part.output for part in self.parts.values())

    def processes(self, word=""):
        return [process for part in self.parts.values() for process in part.processes(word)]

    def wait_for_workers(self):
        """Until each has loaded its models."""

        def are_ready():
            beating = {pid for (pid,) in self.rows("SELECT pid FROM jobs_heartbeat WHERE role = 'worker'")}
            ready = [process for process in self.processes("celery") if process.pid in beating]
            return len(ready) == self.settings["DRAFTLIGHT_WORKER_PROCESSES"]

        eventually(are_ready, 600)

    def run(self, command, **options):
        return subprocess.run(command, env=environment(**self.settings), capture_output=True, **options)

    def arrange(self, step, argument):
        """Runs a step of tests/seed.py."""
        done = self.run([sys.executable, "-m", "tests.seed", step], input=json.dumps(argument), text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def pupils(self, prompts):
        return [Pupil(self.url, *row) for row in self.arrange("seed", prompts)]

    def connect(self):
        if self.postgres:
            return closing(psycopg.connect(self.settings["DATABASE_URL"], autocommit=True))
        path = self.settings["DRAFTLIGHT_DATA_DIR"] / "draftlight.sqlite3"
        return closing(sqlite3.connect(path, timeout=60, isolation_level=None))

    def rows(self, query):
        with self.connect() as database:
            return database.execute(query).fetchall()


@contextmanager
def default_setup(folder, **settings):
    settings["DRAFTLIGHT_DATA_DIR"] = folder / "data"
    with running_site(folder, **settings) as site:
        yield Setup({"all": site}, settings)


def here(command):
    """A command of the image, with this checkout's Python."""
    return [*{"draftlight": DRAFTLIGHT, "python": [sys.executable]}[command[0]], *command[1:]]


@contextmanager
def compose_setup(folder, durable=False, **settings):
    """The parts start together on an empty database, each with a data folder of its own."""
    with ExitStack() as stack:
        postgres = stack.enter_context(running(Postgres, durable=durable))
        redis = stack.enter_context(running(Redis))
        postgres.new_database(COMPOSE["postgres"]["environment"]["POSTGRES_USER"])
        dot_env = {"POSTGRES_PASSWORD": postgres.password, "DRAFTLIGHT_SECRET_KEY": secrets.token_hex(32)}
        for name, value in COMPOSE["web"]["environment"].items():
            value = value.replace("postgres:5432", f"127.0.0.1:{postgres.port}")
            value = value.replace("redis:6379", f"127.0.0.1:{redis.port}")
            settings[name] = re.sub(r"\$\{(\w+)[^}]*\}", lambda match: dot_env[match[1]], value)
        settings |= {"DRAFTLIGHT_PORT": free_port(), "DRAFTLIGHT_DATA_DIR": folder / "commands"}
        parts = {}
        for name in ("web", "worker", "scheduler"):
            own = settings | {"DRAFTLIGHT_DATA_DIR": folder / name / "data"}
            parts[name] = stack.enter_context(started(folder / name, here(COMPOSE[name]["command"]), **own))
        for part in parts.values():
            part.wait_until_up()
        yield Setup(parts, settings, postgres, redis)
