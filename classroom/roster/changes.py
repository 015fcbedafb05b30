"""What the teacher changed in the preview: rows unticked, and names typed over."""

import json
from collections.abc import Mapping
from dataclasses import astuple

from accounts.fields import one_line
from accounts.models import MAX_NAME_CHARS
from classroom.roster.names import PupilName
from documents import BadInput


def as_read(names: Mapping[str, PupilName]) -> str:
    """Goes with the page, so that her typing is told from a name that an answer has since changed."""
    return json.dumps({key: astuple(name) for key, name in names.items()})


def changed(names: Mapping[str, PupilName], sent: Mapping[str, str]) -> tuple[dict[str, PupilName], set[str]]:
    """Every name as she has it, and the keys of those to leave out."""
    try:
        shown = {key: PupilName(*halves) for key, halves in json.loads(sent.get("as_read", "{}")).items()}
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput("That preview is damaged. Choose the list again.") from error
    edited, left_out = dict(names), set()
    for key in shown.keys() & names.keys():
        first, last = (one_line(sent.get(f"{half}:{key}", "")) for half in ("first", "last"))
        if max(len(first), len(last)) > MAX_NAME_CHARS:
            raise BadInput(f"“{f'{first} {last}'[:30]}…” is too long for a name.")
        if f"keep:{key}" not in sent or not (first or last):
            left_out.add(key)
        if (first or last) and PupilName(first, last) != shown[key]:
            edited[key] = PupilName(first, last) if first else PupilName(last, "")
    return edited, left_out
