"""What a request may send, and how many files one user may have read at once. See docs/uploads.md."""

import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve
from rest_framework.exceptions import AuthenticationFailed

from accounts.middleware import PAGE_OWNER_HEADER, Handler
from api.tokens import BearerAuthentication
from documents import MAX_UPLOAD_BYTES, has_too_many_values
from draftlight import errors

SMALL_BYTES = 2**20  # all that a stranger may send, and too little to be worth any check
# Above the limit for a file, so that the form itself can name one that is a little over, and keep the rest.
MAX_FILES_BYTES = 3 * MAX_UPLOAD_BYTES
TAKE_FILES = {"upload_essays", "upload_own_file", "add_pupils", "import_library", "rubrics", "add_picture"}
MOST_AT_ONCE = 3  # of one user, in one web process: a triple click is served, and most threads stay free
LINGER_SECONDS, LINGER_PAUSE_SECONDS = 20, 2
_lingering = threading.Semaphore(2)  # threads of this process that may be spent on it


def no_large_posts(get_response: Handler) -> Handler:
    """Django would write their files to disk before any view could refuse them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (refusal := _refusal(request)) is None:
            return get_response(request)
        if connection := request.META.get("gunicorn.socket"):
            close = refusal.close  # called once the answer is sent
            refusal.close = lambda: (close(), _let_sender_finish(connection))  # type: ignore
        return refusal

    return middleware


def _let_sender_finish(connection: socket.socket) -> None:
    """Throws the rest away. Most clients read no answer until they have sent it all."""
    if not _lingering.acquire(blocking=False):
        return
    try:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_WR)
            connection.settimeout(LINGER_PAUSE_SECONDS)
            until = time.monotonic() + LINGER_SECONDS
            while time.monotonic() < until and connection.recv(2**18):
                pass
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RD)
    finally:
        _lingering.release()


def _refusal(request: HttpRequest) -> HttpResponse | None:
    length = _length(request)
    if not length and "Transfer-Encoding" in request.headers and request.META["wsgi.input"].read(1):
        return errors.no_length(request)  # Django would take it for empty
    if length <= SMALL_BYTES:
        return None
    if _sender(request) is None:
        if PAGE_OWNER_HEADER in request.headers:  # its page asks for the password, and sends it again
            return JsonResponse({"someone_else": False}, status=401)
        is_unread = errors.is_for_api(request) and length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return None if is_unread else errors.too_large(request)  # the API gives its own 401
    if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE or (
        length <= MAX_FILES_BYTES and _takes_files(request)
    ):
        return None
    return errors.over_the_limit(request)


def _length(request: HttpRequest) -> int:
    """As Django reads it."""
    with suppress(ValueError):
        return int(request.META.get("CONTENT_LENGTH") or 0)
    return 0


def _sender(request: HttpRequest) -> int | None:
    if not errors.is_for_api(request):
        return request.user.pk
    with suppress(AuthenticationFailed):
        if found := BearerAuthentication().authenticate(request):
            return int(found[0].pk)
    return None


def _takes_files(request: HttpRequest) -> bool:
    with suppress(Resolver404):
        return _is_multipart(request) and resolve(request.path_info).url_name in TAKE_FILES
    return False


def _is_multipart(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data"


class OneUploadAtATime:
    """A user's uploads take turns, so she holds only one of the processes that read files.

    A turn begins once the body has come, so an upload that hangs on a bad network holds up no other.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.counting = threading.Lock()
        self.under_way: Counter[int] = Counter()
        self.turns: dict[int, threading.Lock] = {}

    def __call__(self, request: Any) -> HttpResponse:
        with ExitStack() as request.upload_turn:
            return self.get_response(request)

    def process_view(self, request: Any, *_: Any) -> HttpResponse | None:
        takes_files = request.method == "POST" and request.resolver_match.url_name in TAKE_FILES
        is_large = _length(request) > SMALL_BYTES
        may_have_pictures = errors.is_for_api(request) and "/prompts/" in request.path and _length(request)
        if not (takes_files or is_large or may_have_pictures) or (sender := _sender(request)) is None:
            return None
        body = b"" if _is_multipart(request) else request.body  # the CSRF check has read a form's files
        if not (takes_files or is_large or b'"pictures"' in body):
            return None
        if not request.upload_turn.enter_context(self._turn(sender)):
            return errors.too_many_at_once(request)
        return errors.too_many_values(request) if has_too_many_values(body) else None

    @contextmanager
    def _turn(self, sender: int) -> Iterator[bool]:
        with self.counting:
            self.under_way[sender] += 1
            is_served = self.under_way[sender] <= MOST_AT_ONCE
            turn = self.turns.setdefault(sender, threading.Lock())
        try:
            with turn if is_served else ExitStack():
                yield is_served
        finally:
            with self.counting:
                self.under_way[sender] -= 1
                if not self.under_way[sender]:
                    del self.under_way[sender], self.turns[sender]
