"""A folder for each release, named by its version. Every test here runs for each of them."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def read(release, name):
    return json.loads((release / name).read_bytes())


def differences(old, new, path="", ignored=()):
    """Where `new` has lost or changed something of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - set(ignored):
            yield from differences(old[key], new.get(key, "nothing"), f"{path}.{key}", ignored)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{at}]", ignored)
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"
