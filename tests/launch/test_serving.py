import re
import shutil
import socket
import subprocess
import sys
import urllib.request

import psutil
import pytest

from draftlight.launch import network
from tests.site import ROOT, environment, running_site, start
from tests.texts import FOCUSED_ESSAY


def test_a_first_start_with_the_demo_and_ctrl_c(tmp_path):
    with running_site(tmp_path, "--demo", DRAFTLIGHT_DATA_DIR=tmp_path / "data") as site:
        link = re.search(r"http://\S+/welcome/\S+", site.output)[0]
        assert b"Create your admin account" in urllib.request.urlopen(link).read()
        assert b"--paper" in urllib.request.urlopen(f"{site.url}/static/css/tokens.css").read()
        assert re.search(r"teacher +username: demo-teacher +password: \S+", site.output)
        processes = site.processes()
    assert site.process.returncode == 0
    assert psutil.wait_procs(processes, timeout=10)[1] == []
    assert (tmp_path / "data" / "secret_key").stat().st_mode & 0o077 == 0


def test_a_taken_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = start("--port", str(port))
    assert done.returncode == 1
    assert done.stderr == f"Port {port} is already in use. Stop what uses it, or add --port {port + 1}.\n"


@pytest.mark.parametrize("name", ["DRAFTLIGHT_TIME_ZONE", "DRAFTLIGHT_HTTPS", "DRAFTLIGHT_SECRET_KEY"])
def test_a_malformed_setting_is_named(name):
    done = start("manage", "check", **{name: "nonsense"})
    assert done.stderr.startswith(name)


def test_a_command_prints_utf_8_in_an_ascii_locale(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("first_name,last_name\nZoë,Núñez\n", encoding="utf-8")
    done = start("manage", "import_roster", "--dry-run", str(roster), PYTHONIOENCODING="ascii")
    assert "Núñez" in done.stdout


def test_no_network_gets_a_plain_message(tmp_path):
    done = start("--port", "0", DRAFTLIGHT_CACHE_DIR=tmp_path, HF_HUB_OFFLINE=1, HF_HOME=tmp_path / "hub")
    assert done.returncode == 1
    assert "needs the internet" in done.stderr
    assert "Traceback" not in done.stderr


def test_serving_every_address_lists_this_computer_first():
    with socket.socket() as unopened:
        unopened.bind(("0.0.0.0", 0))
        here, *others = network.site_urls(unopened)
        assert not network.is_loopback(unopened)
    assert here.startswith("http://127.0.0.1:")
    assert not any("//127." in url or "0.0.0.0" in url for url in others)


def test_another_python_gets_a_plain_message(tmp_path):
    script = (ROOT / "run").read_text().replace("(3, 11) <= sys", "(9, 0) <= sys")
    (tmp_path / "run").write_text(script)
    done = subprocess.run([sys.executable, tmp_path / "run"], capture_output=True, text=True)
    assert done.stderr.startswith("Draftlight needs Python 3.11, 3.12 or 3.13")


def test_the_wheel_serves_its_own_pages_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "installed", "zip")
    (tmp_path / "essay.csv").write_text(f'prompt,text\nPets,"{FOCUSED_ESSAY}"\n')
    settings = {"PYTHONPATH": tmp_path / "installed", "DRAFTLIGHT_DATA_DIR": "", "XDG_DATA_HOME": tmp_path}
    with running_site(tmp_path, DRAFTLIGHT_WORKER_PROCESSES=1, **settings) as site:
        assert b"Join with a class code" in urllib.request.urlopen(f"{site.url}/sign-in/").read()
        assert b"chacha20" in urllib.request.urlopen(f"{site.url}/static/js/seal.js").read()
    assert (tmp_path / "draftlight" / "draftlight.sqlite3").exists()
    command = [sys.executable, "-m", "draftlight", "manage", "score_essays", "essay.csv"]
    assert b'"on_topic"' in subprocess.check_output(command, cwd=tmp_path, env=environment(**settings))
