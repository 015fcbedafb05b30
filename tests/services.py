"""PostgreSQL and Redis servers of the tests' own, on free loopback ports.

`postgres` and `redis_server` are session fixtures. `postgres.new_database()` is the URL of an empty database.
"""

import itertools
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name, package):
    """Its path. A missing one fails in CI, and skips the test elsewhere."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)  # these are not on PATH
    if path := shutil.which(name, path=os.pathsep.join([*map(str, debian), os.environ["PATH"]])):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Install {package}.")


class Server:
    """Can be stopped and started again on the same port."""

    account = {}

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()

    def run(self, *command):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self.account)

    def start(self):
        self.process = self.run(*self.command())
        deadline = time.monotonic() + 120
        while True:
            try:
                return self.ping()
            except (psycopg.OperationalError, redis.RedisError):
                assert self.process.poll() is None and time.monotonic() < deadline, self.log
                time.sleep(0.05)

    def stop(self):
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)

    @property
    def log(self):
        return (self.folder / "log").read_text()


class Postgres(Server):
    def __init__(self, folder):
        super().__init__(folder)
        self.password, self.numbers = secrets.token_hex(8), itertools.count(1)
        self.durable = False  # tests skip the waits for the disk; a benchmark must not
        (folder / "password").write_text(self.password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self.account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        options = "-D data -U draftlight --pwfile password -A password -E UTF8 --locale C.UTF-8 --no-sync"
        assert self.run(program("initdb", "postgresql"), *options.split()).wait() == 0, self.log

    def command(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync={self.durable}"
        return [program("postgres", "postgresql"), *options.split()]

    def url(self, database="postgres"):
        return f"postgresql://draftlight:{self.password}@127.0.0.1:{self.port}/{database}"

    def ping(self):
        psycopg.connect(self.url()).close()

    def new_database(self, name=""):
        name = name or f"school_{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return [program("redis-server", "redis-server"), *options]

    def url(self, database=0):
        return f"redis://127.0.0.1:{self.port}/{database}"

    def ping(self):
        with redis.Redis(host="127.0.0.1", port=self.port, retry=None) as client:
            client.ping()

    def flush(self):
        with redis.Redis.from_url(self.url()) as client:
            client.flushall()


@contextmanager
def running(server_class, **attributes):
    # Not under pytest's folder, which another account cannot enter.
    with tempfile.TemporaryDirectory(prefix="draftlight-server-") as folder:
        server = server_class(Path(folder))
        vars(server).update(attributes)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres():
    with running(Postgres) as server:
        yield server


@pytest.fixture(scope="session")
def redis_server():
    with running(Redis) as server:
        yield server
