"""A pupil's browser, as far as the server can tell: sign-in, autosave, Check and hand-in over HTTP."""

import json
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from tests.texts import PASSWORD

# As in static/js/polling.js.
FIRST_PAUSE, PAUSE_GROWTH, LONGEST_PAUSE = 0.15, 1.3, 2
IDLE_SECONDS = 5  # under the server's keep-alive, so that no request meets a closed connection


class ServerError(Exception):
    pass


class Pupil:
    def __init__(self, url, username, user_id, work_id):
        self.username, self.user_id, self.work_id = username, user_id, work_id
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
        self.cookies, self.revision, self.sequence, self.used_at = {}, 0, 0, 0

    def request(self, path, body=None, **headers):
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        if time.monotonic() - self.used_at > IDLE_SECONDS:
            self.connection.close()
        try:
            self.connection.request("GET" if body is None else "POST", path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except Exception:
            self.connection.close()
            raise
        self.used_at = time.monotonic()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        if response.status >= 400:
            raise ServerError(f"{response.status} for {path}")
        return content

    def call(self, path, sent=None):
        body = None if sent is None else json.dumps(sent).encode()
        return json.loads(self.request(path, body, **{"X-Draftlight-User": str(self.user_id)}))

    def sign_in(self):
        self.request("/sign-in/")
        form = urlencode({"username": self.username, "password": PASSWORD}).encode()
        self.request("/sign-in/", form, **{"Content-Type": "application/x-www-form-urlencoded"})
        assert "draftlight_session" in self.cookies
        return self

    def send(self, action, text):
        """`action` is save, check or hand-in. Returns only if the server said that the text is saved."""
        self.sequence += 1
        edit = {"text": text, "base_revision": self.revision, "editor": "tab", "sequence": self.sequence}
        reply = self.call(f"/essays/work/{self.work_id}/{action}/", edit)
        assert reply["outcome"] == "saved"
        self.revision = reply["revision"]
        return reply.get("feedback_url")

    def wait_for(self, feedback_url, seconds=120):
        """The state in which the feedback ends, or "waiting" if it has not within the time."""
        return self._result(feedback_url, time.monotonic() + seconds)["state"]

    def wait_for_hints(self, feedback_url, seconds=120):
        """As `wait_for`, but "done" only once the hints have arrived too, if this check has any."""
        deadline = time.monotonic() + seconds
        hints_url = (feedback := self._result(feedback_url, deadline)).get("hints_url")
        return (self._result(hints_url, deadline) if hints_url else feedback)["state"]

    def _result(self, url, deadline):
        pause = FIRST_PAUSE
        while True:
            next_at = time.monotonic() + pause
            reply = self.call(f"{url}?wait=1")
            if reply["state"] != "waiting" or time.monotonic() >= deadline:
                return reply
            time.sleep(max(0, next_at - time.monotonic()))
            pause = min(pause * PAUSE_GROWTH, LONGEST_PAUSE)
