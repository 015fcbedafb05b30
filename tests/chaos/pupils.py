"""A pupil who writes, checks, tries paraphrases and hands in, and whose browser never gives up."""

import time
from http.client import HTTPException

from tests.pupils import Pupil, ServerError
from tests.texts import GOOD_PARAPHRASE, ON_TOPIC, POOR_PARAPHRASES, TANGENT

# A third of those in static/js/session.js and editor/autosave.js, so that short freezes outlast them.
REQUEST_TIMEOUT_SECONDS, RETRY_SECONDS = 5, 1
TYPING_SECONDS = (0.2, 1.2)
SAVES_AN_ESSAY, TRIES_A_SENTENCE = (4, 10), (1, 3)
CHECKS_A_SAVE, SHARE_WHO_WAIT, PATIENCE_SECONDS = 0.25, 0.6, 15
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Refusal(Exception):
    pass


class PersistentPupil(Pupil):
    def __init__(self, url, username, user_id, tasks, ledger, chance, bell):
        """`tasks` are works, each with its sentences if it is an exercise. The lesson ends at the `bell`."""
        super().__init__(url, username, user_id, None)
        self.tasks, self.ledger, self.chance, self.bell = tasks, ledger, chance, bell

    def work(self):
        self.connection.close()
        self.connection.timeout = REQUEST_TIMEOUT_SECONDS
        for work, sentences in self.tasks:
            if self.bell.is_set():
                return
            try:
                self._practise(work, sentences) if sentences else self._write(work)
            except Refusal as refusal:
                self.ledger.refusals.append(str(refusal))

    def _write(self, work):
        path, text = f"/essays/work/{work}", ""
        for _ in range(self.chance.randint(*SAVES_AN_ESSAY)):
            text += self._type([*ON_TOPIC, TANGENT])
            if self.chance.random() < CHECKS_A_SAVE:
                self._submit("check", f"{path}/check/", (work, 0), text)
            else:
                self._save(f"{path}/save/", (work, 0), text)
        self._submit("hand-in", f"{path}/hand-in/", (work, 0), text + self._type(ON_TOPIC))
        self.ledger.handed_in.add(work)

    def _practise(self, work, sentences):
        path = f"/paraphrase/work/{work}"
        for sentence in sentences:
            for _ in range(self.chance.randint(*TRIES_A_SENTENCE)):
                self._save(f"{path}/{sentence}/save/", (work, sentence), self._type(POOR_PARAPHRASES))
                self._submit(
                    "try", f"{path}/{sentence}/try/", (work, sentence), self._type([GOOD_PARAPHRASE])
                )
        self._insist(lambda: self.request(f"{path}/", b"listed=", **FORM))
        self.ledger.handed_in.add(work)

    def _type(self, sentences):
        """No two texts of a pupil's are the same."""
        self.bell.wait(self.chance.uniform(*TYPING_SECONDS))
        self.sequence += 1
        return f" {self.chance.choice(sentences)[:-1]} on day {self.sequence}."

    def _save(self, path, box, text):
        """Returns how to send the same again, and the reply."""
        revision = len(self.ledger.saves.get(box, ()))
        edit = {"text": text, "base_revision": revision, "editor": "tab", "sequence": self.sequence}

        def send():
            return self._insist(lambda: self.call(path, edit))

        reply = send()
        self.ledger.saves.setdefault(box, []).append(text)
        return send, reply

    def _submit(self, kind, path, box, text):
        send_again, reply = self._save(path, box, text.strip() if kind == "try" else text)
        self.ledger.sent.append(entry := (kind, box[0], self.ledger.saves[box][-1]))
        if kind == "hand-in" or self.chance.random() > SHARE_WHO_WAIT:
            return
        state = self._poll(reply["feedback_url"])
        if state == "failed":
            self.ledger.failures_shown.append(entry)
            state = self._poll(send_again()["feedback_url"])
        if state == "done":
            self.ledger.shown.add(entry)

    def _poll(self, url):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and not self.bell.is_set():
            reply = self._try(lambda: self.call(f"{url}?wait=1"))
            if reply and reply["state"] != "waiting":
                return reply["state"]
            time.sleep(RETRY_SECONDS / 4)
        return "waiting"

    def _insist(self, request):
        while (reply := self._try(request)) is None:
            self.ledger.repeats.append(self.user_id)
            time.sleep(RETRY_SECONDS)
        return reply

    def _try(self, request):
        """None if the site gave no answer."""
        try:
            return request()
        except (OSError, HTTPException):
            return None
        except ServerError as error:
            if str(error).startswith("5"):
                return None
            raise Refusal(error) from error
