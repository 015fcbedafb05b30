"""Pupils who type an essay a few words at a time, for benchmarks/load.py."""

import re
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass

from tests.pupils import Pupil

AUTOSAVE_SECONDS = 3
FEEDBACK_LIMIT_SECONDS = 120


@dataclass(frozen=True)
class Waited:
    """Seconds from the press."""

    topic: float = float("inf")
    hints: float = float("inf")


class Typist(threading.Thread):
    """Signs in, then saves `text` as far as it is typed, every three seconds, and presses Check when told."""

    def __init__(self, pupil: Pupil, text: str, words_a_second: float, phase: float) -> None:
        super().__init__(daemon=True)
        self.pupil, self.text, self.words_a_second, self.phase = pupil, text, words_a_second, phase
        self.word_ends = [0, *(word.end() for word in re.finditer(r"\S+", text))]
        self.signed_in, self._called = threading.Event(), threading.Event()
        self.begins_at, self.is_stopping = float("inf"), False
        self.saved, self.checked, self.saves, self.errors = "", [], [], []

    def finish_at(self, moment: float, text: str) -> None:
        """Begins so that `text`, the start of what they type, is complete just then."""
        self.begins_at = moment - len(text.split()) / self.words_a_second

    def press_check(self, text: str) -> "Future[Waited]":
        self._to_check, self._waited, self._pressed_at = text, Future(), time.monotonic()
        self._called.set()
        return self._waited

    def run(self) -> None:
        self._attempt(self.pupil.sign_in)
        self.signed_in.set()
        due = time.monotonic() + self.phase
        while not self.is_stopping:
            if self._called.wait(max(0, due - time.monotonic())):
                self._called.clear()
                self._waited.set_result(self._attempt(self._check) or Waited())
            else:
                self._attempt(self._save)
            due = max(due + AUTOSAVE_SECONDS, time.monotonic())

    def _save(self) -> None:
        start = time.monotonic()
        words = int(max(0, start - self.begins_at) * self.words_a_second)
        text = self.text[: self.word_ends[min(words, len(self.word_ends) - 1)]]
        if len(text) > len(self.saved):
            self.pupil.send("save", text)
            self.saved = text
            self.saves.append((start, time.monotonic() - start))

    def _check(self) -> Waited:
        feedback_url = self.pupil.send("check", self._to_check)
        self.saved = self._to_check
        self.checked.append(self._to_check)
        seconds = []
        for wait in (self.pupil.wait_for, self.pupil.wait_for_hints):
            if (state := wait(feedback_url, FEEDBACK_LIMIT_SECONDS)) != "done":
                raise RuntimeError(f"a check ended as {state}")
            seconds.append(time.monotonic() - self._pressed_at)
        return Waited(*seconds)

    def _attempt(self, step):
        try:
            return step()
        except Exception as error:
            self.errors.append(repr(error))
            return None
