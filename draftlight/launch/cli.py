import argparse
import io
import os
import sys
from collections.abc import Sequence

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from draftlight.launch.database import explain
from draftlight.launch.serve import PARTS, serve


def main() -> None:
    if sys.argv[1:2] == ["manage"]:
        manage(sys.argv[2:])
        return
    options = _parser().parse_args()
    try:
        serve([options.part] if options.part else PARTS, options.host, options.port, demo=options.demo)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nStopped. The next start goes on from here.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=os.environ.get("DRAFTLIGHT_COMMAND", "draftlight"),
        description="Sets Draftlight up and serves it until Ctrl-C.",
        epilog="`%(prog)s manage help` lists the other commands.",
    )
    parser.add_argument("part", nargs="?", choices=PARTS, help="run only this part; default: all of them")
    host, port = os.environ.get("DRAFTLIGHT_HOST") or "127.0.0.1", os.environ.get("DRAFTLIGHT_PORT") or "8000"
    parser.add_argument("--host", default=host, help="0.0.0.0 serves the classroom's other devices")
    parser.add_argument("--port", type=int, default=port, help="default: DRAFTLIGHT_PORT, or 8000")
    parser.add_argument("--demo", action="store_true", help="add a demo class, and print how to sign in")
    return parser


def manage(arguments: Sequence[str]) -> None:
    from django.conf import settings

    # Commands already score a text on each core, and numpy's own threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON Lines is UTF-8, whatever the locale
    try:
        settings.INSTALLED_APPS  # noqa: B018  (loads the settings, which Django would report with a traceback)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(["manage", *arguments])
    except OperationalError as error:
        if "--traceback" in arguments:
            raise
        sys.exit(explain(error))
