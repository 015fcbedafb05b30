"""Every route, as everyone. A new route fails here until it has a rule."""

from django.db import transaction

from tests.permissions.routes import ALLOWED, addresses, routes
from tests.permissions.rules import EVERYONE, MARKUP


def test_every_route_has_a_rule():
    assert {name for name, _ in routes()} == set(ALLOWED)


def is_turned_away(response):
    return response.status_code in (401, 403, 404) or "/sign-in/?next=" in response.get("Location", "")


def test_only_those_in_the_rule_get_in_and_markup_stays_text(school, client_for):
    urls = addresses(school)
    for person in sorted(EVERYONE):
        client = client_for(getattr(school, person, None))
        cookies = dict(client.cookies.items())
        for (name, url), method in ((pair, method) for pair in urls for method in ("get", "post")):
            with transaction.atomic():
                response = getattr(client, method)(url)
                transaction.set_rollback(True)
            client.cookies.update(cookies)  # signing out has replaced them
            if response.status_code != 405:
                assert is_turned_away(response) == (person not in ALLOWED[name]), f"{person}: {method} {url}"
            if "html" in response.get("Content-Type", ""):
                assert MARKUP not in response.text, f"{person}: {method} {url}"
