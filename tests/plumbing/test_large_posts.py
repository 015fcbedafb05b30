"""What one request may send, and how many uploads one user may have under way."""

import io
import socket
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.urls import get_resolver, resolve, reverse

from api.tokens import create_token
from documents.limits import MAX_JSON_VALUES
from draftlight.large_posts import MOST_AT_ONCE, TAKE_FILES, OneUploadAtATime
from tests.costly_files import MB


class Unread:
    def read(self, *_):
        raise AssertionError("The body was read.")

    readline = read


def claiming(client, url, megabytes, **more):
    return client.post(url, {}, CONTENT_LENGTH=str(megabytes * MB), **{"wsgi.input": Unread()}, **more)


@pytest.mark.parametrize("megabytes", [2, 300])
def test_a_stranger_may_send_little(db, client, megabytes):
    response = claiming(client, "/sign-in/", megabytes)
    assert response.status_code == 413 and "Sign in, or send less" in response.text


def test_a_sender_may_finish_and_then_reads_the_refusal(db, client):
    ours, theirs = socket.socketpair()
    with ours, theirs, ThreadPoolExecutor(1) as sender:
        theirs.settimeout(60)
        sending = sender.submit(lambda: (theirs.sendall(bytes(5 * MB)), theirs.shutdown(socket.SHUT_WR)))
        assert claiming(client, "/sign-in/", 5, **{"gunicorn.socket": ours}).status_code == 413
        sending.result()


def test_a_page_whose_sign_in_ended_is_told_so_and_sends_again(school, client):
    url = reverse("upload_own_file", args=[school.work.pk])
    assert claiming(client, url, 5, headers={"X-Draftlight-User": str(school.pupil.pk)}).status_code == 401


def test_nobody_may_send_much(school, client_for):
    teacher, pile = client_for(school.teacher), reverse("upload_essays", args=[school.assignment.pk])
    for url, megabytes in (("/sign-in/", 21), ("/nowhere/", 21), (pile, 300)):
        response = claiming(teacher, url, megabytes)
        assert response.status_code == 413 and "The most is 20 MB" in response.text
    from_script = claiming(teacher, pile, 300, headers={"X-Draftlight-User": str(school.teacher.pk)})
    assert "The most is 20 MB" in from_script.json()["error"]


def test_the_api_too(school, client):
    token = {"Authorization": f"Bearer {create_token(school.teacher, 'test')}"}
    assert "20 MB" in claiming(client, "/api/v1/prompts/", 300, headers=token).json()["detail"]
    for megabytes, status in ((5, 401), (300, 413)):
        wrong = claiming(client, "/api/v1/prompts/", megabytes, headers={"Authorization": "Bearer wrong"})
        assert wrong.status_code == status
    lists = client.post("/api/v1/prompts/", [[]] * MAX_JSON_VALUES, "application/json", headers=token)
    assert lists.status_code == 413 and "too many values" in lists.json()["detail"]


@pytest.mark.parametrize(("body", "status"), [(b'{"title": "x"}', 411), (b"", 401)])
def test_a_body_in_chunks_is_not_taken_for_empty(db, client, body, status):
    sent = {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input": io.BytesIO(body)}
    assert client.generic("POST", "/api/v1/prompts/", **sent).status_code == status


def test_the_routes_that_take_files_exist():
    assert set(get_resolver().reverse_dict) >= TAKE_FILES


def test_one_users_uploads_take_turns_and_hold_up_nobody_else(rf):
    url, may_end, reading = reverse("import_library"), threading.Event(), []

    def view(request):
        if refusal := middleware.process_view(request):
            return refusal
        reading.append(request.user.pk)
        assert request.user.pk == 2 or (may_end.wait(60) and reading.count(1) == 1)
        reading.remove(request.user.pk)
        return HttpResponse()

    def upload(user):
        request = rf.post(url, headers={"X-Draftlight-User": str(user)})
        request.user, request.resolver_match = SimpleNamespace(pk=user), resolve(url)
        return middleware(request).status_code

    middleware = OneUploadAtATime(view)
    with ThreadPoolExecutor(MOST_AT_ONCE + 1) as threads:
        uploads = [threads.submit(upload, 1) for _ in range(MOST_AT_ONCE + 1)]
        wait(uploads, 60, FIRST_COMPLETED)
        assert upload(2) == 200
        may_end.set()
    assert sorted(one.result() for one in uploads) == [200] * MOST_AT_ONCE + [429]
    assert upload(1) == 200 and not middleware.turns
