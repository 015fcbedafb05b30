"""A container's health check: fails unless this machine's web server is ready."""

import os
import sys
from http.client import HTTPConnection

if __name__ == "__main__":
    site = HTTPConnection("127.0.0.1", int(os.environ.get("DRAFTLIGHT_PORT") or 8000), timeout=15)
    try:
        site.request("GET", "/health/ready/")
        is_ready = site.getresponse().status == 200
    except OSError as error:
        sys.exit(f"The web server does not answer: {error}")
    sys.exit(0 if is_ready else "The web server cannot use the database.")
