"""Which site an address belongs to."""

import re

MAX_URL_CHARS = 2_000
LOOPBACK = ("127.0.0.1", "localhost")
DEFAULT_PORTS = {"http": "80", "https": "443"}
# Stricter than any URL parser, so that none can read another host into what passes.
_URL = re.compile(r"(https?)://([a-z0-9][a-z0-9.-]*)(?::([0-9]{1,5}))?(?:[/?][!-~]*)?", re.I | re.A)


def origin_of(url: object) -> str:
    """Such as `https://moodle.example.org`. Empty if it is no web address."""
    found = _URL.fullmatch(url) if isinstance(url, str) and len(url) <= MAX_URL_CHARS else None
    if not found:
        return ""
    scheme, host, port = found[1].lower(), found[2].lower(), found[3]
    return f"{scheme}://{host}" + (f":{port}" if port and port != DEFAULT_PORTS[scheme] else "")


def is_private(url: object) -> bool:
    """Whether nobody on the way could read or change what is sent there."""
    scheme, _, place = origin_of(url).partition("://")
    return scheme == "https" or place.partition(":")[0] in LOOPBACK
