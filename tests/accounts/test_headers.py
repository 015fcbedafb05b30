import subprocess
import sys

from tests.site import environment


def test_the_deployment_check_is_clean_behind_https():
    command = [sys.executable, "-m", "draftlight", "manage", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=environment(DRAFTLIGHT_HTTPS="true"), capture_output=True, text=True)
    assert "no issues (0 silenced)" in done.stdout, done.stderr


def test_pages_may_load_nothing_inline_or_foreign(db, client):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
