"""Every route of the site, with its rule and an address for it."""

from importlib import import_module
from pkgutil import iter_modules

from django.urls import URLResolver, get_resolver, reverse

from tests.permissions import rules

AREAS = [import_module(f"{rules.__name__}.{module.name}") for module in iter_modules(rules.__path__)]
ALLOWED = {name: people for area in AREAS for people, names in area.RULES.items() for name in names.split()}


def routes(patterns=None, inherited=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, arguments)
        else:
            yield pattern.name, arguments


def addresses(school):
    """(route, address) pairs, among rows that all have markup in their text."""
    ids = {}
    for area in AREAS:
        if hasattr(area, "arrange"):
            area.arrange(school, ids)
    return [
        (name, reverse(name, kwargs={key: ids.get((name, key), ids.get(key)) for key in keys}))
        for name, keys in routes()
    ]
