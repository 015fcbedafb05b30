import argparse
import os
import sys
from collections.abc import Sequence

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from draftlight.launch.serve import serve


def main() -> None:
    if sys.argv[1:2] == ["manage"]:
        manage(sys.argv[2:])
        return
    parser = argparse.ArgumentParser(
        prog=os.environ.get("DRAFTLIGHT_COMMAND", "draftlight"),
        description="Sets Draftlight up and serves it until Ctrl-C.",
        epilog="`%(prog)s manage help` lists the other commands.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the classroom's other devices")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--demo", action="store_true", help="add a demo class, and print how to sign in")
    options = parser.parse_args()
    try:
        serve(options.host, options.port, demo=options.demo)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nStopped. The next start goes on from here.")


def manage(arguments: Sequence[str]) -> None:
    from django.conf import settings

    try:
        settings.INSTALLED_APPS  # noqa: B018  (loads the settings, which Django would report with a traceback)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(["manage", *arguments])
