"""The small JSON file that holds what was fitted on top of another model."""

import hashlib
import json
from pathlib import Path
from typing import Any

from scoring.errors import ModelUnavailable

FORMAT = 1


def write_fit(path: Path, base: str, fields: dict[str, Any]) -> str:
    """Returns the version's name, which follows from the content."""
    name = f"adapted-{hashlib.sha256(json.dumps([base, fields]).encode()).hexdigest()[:8]}"
    path.write_text(json.dumps({"format": FORMAT, "version": name, "base": base, **fields}, indent=2))
    return name


def read_fit(path: Path) -> dict[str, Any]:
    try:
        fields = json.loads(path.read_bytes())
        is_known = fields["format"] == FORMAT
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelUnavailable(f"Its file {path.name} is missing or damaged.") from error
    if not is_known:
        raise ModelUnavailable("Another release of Draftlight wrote it. Adapt again.")
    return fields
