"""Every GET page of a built school, and who opens it."""

from dataclasses import dataclass

from django.db import transaction
from django.test import Client
from django.urls import resolve, reverse

from api.tokens import create_token
from tests.permissions.routes import ALLOWED, addresses

# The first who may. A page for both pupils and teachers is opened by both.
VISITORS = (("teacher", "admin"), ("pupil",))
VIEWS = {
    "assignment": ["?order=attention"],
    "marking": ["?order=attention"],
    "live": ["?projector"],
    "class_report": ["?assignment={school.assignment.pk}", "?assignment={school.practice.pk}"],
}


@dataclass(frozen=True)
class Page:
    url: str
    client: Client

    def open(self):
        """Leaves nothing behind, so that every visit finds the same school."""
        with transaction.atomic():
            response = self.client.get(self.url)
            response.getvalue()  # a streamed reply does its work only when it is read
            transaction.set_rollback(True)
        return response


def pages(school):
    """By a name that is the same in every school. Routes that take only POST are left out."""
    clients, found = {}, {}
    for route, address in addresses(school):
        people = (next((one for one in group if one in ALLOWED[route]), None) for group in VISITORS)
        for person in filter(None, people):
            if person not in clients:
                clients[person] = _client_for(getattr(school, person))
            for label, url in _variants(school, route, address):
                page = Page(url, clients[person])
                status = page.open().status_code
                assert status < 400 or status == 405 or url != address, f"{url} answers {status}"
                if status < 400:
                    found[f"{route}{label} as {person}"] = page
    return found


def _client_for(user):
    client = Client(headers={"Authorization": f"Bearer {create_token(user, 'scale')}"})
    client.force_login(user)
    return client


def _variants(school, route, address):
    """The route's own address is among few rows if it is an exercise's, so the built exercise is added."""
    arguments = resolve(address).kwargs
    practice = {
        "assignment_id": school.practice.pk,
        "work_id": school.practice_work.pk,
        "item_id": school.exercise.pk,
        "exercise_id": school.exercise.pk,
        "sentence_id": school.exercise.sources[0].pk,
    }
    urls = {"": address}
    if shared := arguments.keys() & practice.keys():
        urls[" (paraphrase)"] = reverse(route, kwargs=arguments | {key: practice[key] for key in shared})
    for kind, url in urls.items():
        yield kind, url
        for view in VIEWS.get(route, ()):
            yield f"{view.replace('school.', '')}{kind}", url + view.format(school=school)
