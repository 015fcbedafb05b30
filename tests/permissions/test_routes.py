"""Every route, as everyone. A new route fails here until it has a rule."""

from django.db import transaction

from api.tokens import create_token
from tests.permissions.routes import ALLOWED, addresses, routes
from tests.permissions.rules import EVERYONE, MARKUP, PUPILS
from tests.permissions.rules.api import READ_ONLY_FOR_PUPILS


def test_every_route_has_a_rule():
    assert {name for name, _ in routes()} == set(ALLOWED)


def is_turned_away(response):
    return response.status_code in (401, 403, 404) or "/sign-in/?next=" in response.get("Location", "")


def requests(urls):
    for name, url in urls:
        for method in ("get", "post", *(("put", "patch", "delete") if url.startswith("/api/") else ())):
            is_teachers_change = method != "get" and name in READ_ONLY_FOR_PUPILS
            yield method, url, ALLOWED[name] - PUPILS if is_teachers_change else ALLOWED[name]


def test_only_those_in_the_rule_get_in_and_markup_stays_text(school, client_for):
    urls = addresses(school)
    for person in sorted(EVERYONE):
        client = client_for(user := getattr(school, person, None))
        headers = {"Authorization": f"Bearer {create_token(user, 'test')}"} if user else {}
        cookies = dict(client.cookies.items())
        for method, url, allowed in requests(urls):
            with transaction.atomic():
                response = getattr(client, method)(url, headers=headers)
                transaction.set_rollback(True)
            client.cookies.update(cookies)  # signing out has replaced them
            if response.status_code != 405:
                assert is_turned_away(response) == (person not in allowed), f"{person}: {method} {url}"
            if "html" in response.get("Content-Type", ""):
                assert MARKUP not in response.text, f"{person}: {method} {url}"
