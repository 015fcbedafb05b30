"""The only way out to an LMS: to its own addresses, with a time limit and a size limit, and no redirect."""

import json
import threading
import time
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import requests

from lms.addresses import origin_of
from lms.errors import LmsError, Rejected

TIME_LIMIT_SECONDS = 8  # for the whole call; a pupil or a worker is waiting
MAX_ANSWER_BYTES = 4 * 2**20  # a roster of 5,000 that comes in one page
CHUNK_BYTES = 2**14


@dataclass(frozen=True)
class Answer:
    origin: str
    body: bytes
    next_page: str

    def data(self) -> dict[str, Any]:
        try:
            found = json.loads(self.body)
        except (ValueError, RecursionError):
            found = None
        if not isinstance(found, dict):
            raise LmsError(f"{self.origin} answered with something other than the JSON that LTI asks for.")
        return found


def require_among(origins: Collection[str], url: object) -> str:
    origin = origin_of(url)
    if not origin:
        raise LmsError("The LMS left out an address, or gave one that is no web address.")
    if origin not in origins:
        raise LmsError(f"{origin} is not among this LMS's addresses. Draftlight's admin can add it.")
    return origin


def call(origins: Collection[str], method: str, url: str, **options: Any) -> Answer:
    """`options` are those of `requests`."""
    origin = require_among(origins, url)
    answer: Future[Answer] = Future()

    def fetch() -> None:
        try:
            answer.set_result(_fetch(origin, method, url, options))
        except Exception as error:
            answer.set_exception(error)

    # In a thread, since a socket's timeout starts anew with each byte that trickles in.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        return answer.result(TIME_LIMIT_SECONDS)
    except (TimeoutError, requests.Timeout):
        raise LmsError(f"{origin} did not answer in time.") from None
    except requests.exceptions.SSLError:
        raise LmsError(f"The certificate of {origin} is not trusted by this server.") from None
    except (requests.RequestException, ValueError):
        raise LmsError(f"{origin} could not be reached.") from None


def _fetch(origin: str, method: str, url: str, options: dict[str, Any]) -> Answer:
    deadline, body = time.monotonic() + TIME_LIMIT_SECONDS, bytearray()

    def check_status(response: requests.Response, **_sent: Any) -> None:
        """As a hook, since `requests` reads a redirect's whole body even when it does not follow it."""
        if (status := response.status_code) >= 300:
            response.close()
            what = "sent us elsewhere" if status < 400 else "refused" if status < 500 else "had an error"
            raise Rejected(f"{origin} {what} (HTTP {status}).", status)

    limits: dict[str, Any] = {"timeout": TIME_LIMIT_SECONDS, "allow_redirects": False, "stream": True}
    with requests.request(method, url, hooks={"response": check_status}, **limits, **options) as response:
        for chunk in response.iter_content(CHUNK_BYTES):
            body += chunk
            if len(body) > MAX_ANSWER_BYTES:
                raise LmsError(f"{origin} sent more than {MAX_ANSWER_BYTES // 2**20} MB.")
            if time.monotonic() > deadline:
                raise TimeoutError
        return Answer(origin, bytes(body), response.links.get("next", {}).get("url", ""))
