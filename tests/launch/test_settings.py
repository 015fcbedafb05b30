import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
import yaml

from tests.services import program
from tests.site import DRAFTLIGHT, ROOT, environment, start, started

KEY = "k" * 32


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "127.0.0.1"),
        ("DATABASE_URL", "mysql://me:hush@127.0.0.1/school"),
        ("DATABASE_URL", "postgresql://me:hush@127.0.0.1"),
        ("DATABASE_URL", "postgresql://me:hush#1@127.0.0.1/school"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:port/0"),
        ("REDIS_URL", "redis://:hush@127.0.0.1/first"),
    ],
)
def test_a_malformed_address_is_named_without_its_password(name, url):
    done = start("manage", "check", **{name: url})
    assert done.stderr.startswith(f"{name} must look like")
    assert "hush" not in done.stderr


@pytest.mark.parametrize("command", ["--port 0", "manage first_admin"])
def test_a_database_that_refuses_gets_a_plain_message(postgres, command):
    done = start(*command.split(), DATABASE_URL=postgres.url().replace(postgres.password, "hush"))
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot use the database in DATABASE_URL")
    assert "password authentication failed" in done.stderr
    assert "Traceback" not in done.stderr and "hush" not in done.stderr


def test_a_redis_that_does_not_answer_gets_a_plain_warning(tmp_path, redis_server):
    redis_server.process.send_signal(signal.SIGSTOP)
    settings = {"REDIS_URL": redis_server.url(), "DRAFTLIGHT_DATA_DIR": tmp_path}
    try:
        with started(tmp_path, [*DRAFTLIGHT, "web", "--port", "0"], **settings) as site:
            site.wait_until_up()
    finally:
        redis_server.process.send_signal(signal.SIGCONT)
    assert site.output.startswith("Cannot reach the Redis in REDIS_URL")
    assert "Traceback" not in site.output


def test_a_part_on_postgresql_needs_the_shared_key(postgres):
    done = start("scheduler", DATABASE_URL=postgres.url(), DRAFTLIGHT_SECRET_KEY="")
    assert done.stderr.startswith("Set DRAFTLIGHT_SECRET_KEY")


def test_parts_that_start_together_share_a_new_sqlite_database(tmp_path):
    with ExitStack() as stack:
        parts = [
            stack.enter_context(
                started(tmp_path / name, [*DRAFTLIGHT, "scheduler"], DRAFTLIGHT_DATA_DIR=tmp_path)
            )
            for name in "abc"
        ]
        for part in parts:
            part.wait_until_up()


def test_docker_compose_accepts_the_file_and_has_no_default_secret(tmp_path):
    compose = program("docker-compose", "docker-compose")
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def config(**secrets):
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in secrets.items()))
        bare = {"PATH": os.environ["PATH"], "HOME": tmp_path}
        return subprocess.run([compose, "config"], cwd=tmp_path, env=bare, capture_output=True, text=True)

    assert "DRAFTLIGHT_SECRET_KEY" in config(POSTGRES_PASSWORD="hush").stderr
    assert "POSTGRES_PASSWORD" in config(DRAFTLIGHT_SECRET_KEY=KEY).stderr
    done = config(POSTGRES_PASSWORD="hush", DRAFTLIGHT_SECRET_KEY=KEY)
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    assert {name for name, service in services.items() if "healthcheck" in service} == set(services)
    assert [name for name, service in services.items() if "ports" in service] == ["web"]


def test_the_web_code_imports_no_model_library():
    script = """
import sys
from django.template import engines
from django.urls import get_resolver
import draftlight.wsgi
get_resolver().url_patterns, engines["django"]
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True).split()
    assert "essays.views.editor" in loaded
    libraries = {"numpy", "scipy", "spacy", "onnxruntime", "tokenizers", "torch", "sklearn", "gensim"}
    assert libraries.isdisjoint(loaded)


def test_probes_answer_by_any_address_over_plain_http(db, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    for path, reply in {"/health/live/": {"live": True}, "/health/ready/": {"ready": True}}.items():
        assert client.get(path, headers={"Host": "unlisted.test"}).json() == reply
