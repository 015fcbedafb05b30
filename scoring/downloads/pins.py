"""A downloaded model must be the very one that was measured."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path


@cache
def _pins() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))


def revision_of(repository: str) -> str | None:
    """None for a repository that is not one of Draftlight's own models."""
    return _pins().get(repository, {}).get("revision")


def verify(repository: str, filename: str, folder: Path) -> None:
    if repository in _pins():
        with (folder / filename).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != _pins()[repository].get(filename):
                raise OSError(f"{filename} of {repository} does not have the checksum that it is pinned to")
