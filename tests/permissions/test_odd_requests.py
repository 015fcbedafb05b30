"""What only one of the databases chokes on, sent to every route."""

import re
from functools import cache

from django.db import transaction

from tests.permissions.routes import ALLOWED, addresses

HUGE = "9" * 30
FIELD_NAME = re.compile(r'name="(\w+)"')
COMMON_FIELDS = ("q", "page", "sort", "code", "next")


def test_a_nul_or_a_huge_number_is_no_server_error(school, client_for):
    errors, client_for = [], cache(client_for)
    for name, url in addresses(school):
        person = next(one for one in ("teacher", "pupil", "admin", *ALLOWED[name]) if one in ALLOWED[name])
        client = client_for(getattr(school, person, None))
        cookies = dict(client.cookies.items())

        def send(method, path, fields=None, client=client, cookies=cookies):
            with transaction.atomic():
                try:
                    return getattr(client, method)(path, fields)
                except Exception as error:
                    errors.append(f"{method} {path} {set((fields or {}).values())}: {error!r}")
                finally:
                    transaction.set_rollback(True)
                    client.cookies.update(cookies)

        page = getattr(send("get", url), "content", b"").decode(errors="ignore")
        names = {*FIELD_NAME.findall(page), *COMMON_FIELDS}
        for method in ("get", "post"):
            for value in ("a\x00b", HUGE):
                send(method, url, dict.fromkeys(names, value))
            for number in re.finditer(r"(?<=/)\d+(?=/)", url):
                send(method, url[: number.start()] + HUGE + url[number.end() :])
    assert errors == []
