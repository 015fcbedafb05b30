"""A double click or a reload never acts twice: the repeat gets the first one's answer. See docs/forms.md."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import auth, messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.middleware import PAGE_OWNER_HEADER
from accounts.models import User
from accounts.receipts import Answer, Sending
from accounts.transactions import Writes, late_transaction

SENT_ALREADY = "It was not done a second time. What it showed cannot be shown again."

View = TypeVar("View", bound=Callable[..., Any])


def repeatable(view: View) -> View:
    """For a view that does no harm when it runs twice, and must not hold a transaction open."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


class Repeated(Exception):
    """Stops a view at its first write, because the same form has acted already."""


@dataclass
class Attempt:
    """One request's go at a form."""

    stack: ExitStack = field(default_factory=ExitStack)
    sending: Sending | None = None
    writes: Writes | None = None
    session_key: str | None = None
    is_repeat: bool = False

    def begin(self, request: HttpRequest, sending: Sending) -> None:
        def claim() -> None:
            try:
                sending.claim()
            except IntegrityError as error:
                self.is_repeat = True
                raise Repeated from error

        self.sending, self.session_key = sending, request.session.session_key
        self.writes = self.stack.enter_context(late_transaction(claim))

    def finish(self, request: HttpRequest, response: HttpResponse) -> bool:
        """Whether it has acted. Its receipt and its changes are committed together, or neither is."""
        if not (self.sending and self.writes and self.writes.has_begun):
            return False
        if self.is_repeat or response.status_code >= 500 or transaction.get_rollback():
            transaction.set_rollback(True)
            list(messages.get_messages(request))  # drops any that says it is done
            return False
        if not self.writes.has_changes or _is_served_afresh(request, response):
            self.sending.release()
            return False
        has_signed_in = request.session.session_key != self.session_key
        self.sending.keep(_answer_of(request, response, has_signed_in=has_signed_in))
        return True


class OnceOnly:
    """Ahead of the checks of sign-in and CSRF, which the repeat of a form that signed someone in would fail.

    A repeat that is answered here changes nothing; any other request goes on to those checks.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        request.form_attempt = attempt = Attempt()
        with attempt.stack:
            response = self.get_response(request)
            has_acted = attempt.finish(request, response)
        if has_acted or attempt.sending is None:
            return response
        # A twin may have finished meanwhile, and left this one nothing to do or nothing to find.
        return _repeat(request, attempt.sending) or (_refusal(request) if attempt.is_repeat else response)

    def process_view(self, request: Any, view: Any, *arguments: Any) -> HttpResponse | None:
        is_exempt = getattr(view, "is_repeatable", False) or getattr(view, "csrf_exempt", False)
        if request.method != "POST" or is_exempt or (sending := Sending.of(request)) is None:
            return None
        bool(request.user.is_authenticated)  # loading the user may end a session, which is not the form's act
        if answer := _repeat(request, sending):
            return answer
        request.form_attempt.begin(request, sending)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return HttpResponse() if isinstance(error, Repeated) else None  # replaced after the rollback


def _is_served_afresh(request: HttpRequest, response: HttpResponse) -> bool:
    """A download leaves its page open, to ask for a newer one. A stranger's form that comes back has done
    nothing but count a guess, and strangers must not be able to fill the disk."""
    is_download = response.streaming or response.has_header("Content-Disposition")
    return is_download or (request.user.is_anonymous and not response.has_header("Location"))


def _answer_of(request: Any, response: HttpResponse, *, has_signed_in: bool) -> Answer:
    cookies = [one for name, one in response.cookies.items() if name != settings.CSRF_COOKIE_NAME]
    return Answer(
        status=response.status_code,
        headers=dict(response.headers),
        cookies=[cookie.OutputString() for cookie in cookies],
        content=Answer.pack(response.content),
        notices=_waiting_notices(request),
        user_id=request.user.pk,
        sign_in_proof=_sign_in_proof(request, request.user) if has_signed_in and request.user.pk else "",
    )


def _waiting_notices(request: HttpRequest) -> list[tuple[int, str]]:
    storage: Any = messages.get_messages(request)
    if storage.used:
        return []
    notices = [(notice.level, str(notice.message)) for notice in storage]
    storage.used = False
    return notices


def _sign_in_proof(request: HttpRequest, user: User) -> str:
    """Holds only for the browser as it was before the first answer came, and while the password does."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return salted_hmac("form.sign-in", browser + user.get_session_auth_hash(), algorithm="sha256").hexdigest()


def _repeat(request: HttpRequest, sending: Sending) -> HttpResponse | None:
    """The first answer, if there is one and it was this person's."""
    answer = sending.first_answer()
    if answer is None:
        return None
    if answer.sign_in_proof:  # the browser may have dropped that answer, and its cookie with it
        user = User.objects.filter(pk=answer.user_id or 0, is_active=True).first()
        if user and constant_time_compare(answer.sign_in_proof, _sign_in_proof(request, user)):
            auth.login(request, user)
    if request.user.pk != answer.user_id:
        return None
    waiting = _waiting_notices(request)
    for level, text in answer.notices:
        if (level, text) not in waiting:
            messages.add_message(request, level, text)
    response = HttpResponse(answer.body, status=answer.status, headers=answer.headers)
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    return response


def _refusal(request: HttpRequest) -> HttpResponse:
    title = "That was sent already"
    if PAGE_OWNER_HEADER in request.headers:
        return JsonResponse({"error": f"{title}. {SENT_ALREADY}"}, status=422)
    return render(request, "problem.html", {"title": title, "advice": SENT_ALREADY}, status=409)
