"""The address to give to other people."""

import os
from urllib.parse import urlsplit

from django.http import HttpRequest

CLASSROOM_URL = "DRAFTLIGHT_CLASSROOM_URL"


def site_address(request: HttpRequest) -> str:
    """The one in use, unless that works only on the server itself and the site has another."""
    used = f"{request.scheme}://{request.get_host()}"
    host = urlsplit(used).hostname or ""
    is_local = host in ("::1", "0.0.0.0") or host.startswith("127.") or host.endswith("localhost")
    return (is_local and os.environ.get(CLASSROOM_URL, "").rstrip("/")) or used
