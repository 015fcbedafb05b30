"""Log lines that say what broke and where, and hold no one's writing and no secret link."""

import logging
import re
import traceback
from typing import Any

from django.db import OperationalError


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([line, *_trace(error)]) if error else line


def _message(record: logging.LogRecord) -> str:
    if hasattr(record, "request"):
        return f"{getattr(record, 'status_code', '')} {_route(record.request)}".strip()
    if record.name.startswith("gunicorn"):  # it quotes addresses and malformed requests
        return re.split(r"""[/'"\n]""", record.getMessage())[0]
    return record.getMessage()


def _route(request: Any) -> str:
    """The address's pattern, as in `/welcome/<slug:token>/`: the address itself may be a secret."""
    match = getattr(request, "resolver_match", None)
    return f"{getattr(request, 'method', '')} {f'/{match.route}' if match else '(no route)'}"


def _trace(error: BaseException | None) -> list[str]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return ["".join([*traceback.format_tb(one.__traceback__), _cause(one)]) for one in reversed(chain)]


def _cause(error: BaseException) -> str:
    """An error's own words may quote a text, so only those about the disk and the database are kept."""
    name = type(error).__name__
    if isinstance(error, OperationalError):
        return f"{name}: {next(iter(str(error).splitlines()), '')}"
    return f"{name}: {error.strerror}" if isinstance(error, OSError) and error.strerror else name
