"""The shipped models' version names, for a process that must not load them."""

import hashlib
import json
from functools import cache
from pathlib import Path

from scoring.paraphrase.model import MANIFEST, SHIPPED_MODEL

JUDGE = Path(__file__).parent.parent / "relevance" / "judge" / "shipped"


@cache
def paraphrase_version() -> str:
    manifest = json.loads((SHIPPED_MODEL / MANIFEST).read_bytes())
    return _name(manifest["kind"], json.dumps(manifest["checksums"], sort_keys=True).encode())


@cache
def highlights_version() -> str:
    files = ("manifest.json", "arrays.npz", "sentences.onnx")
    return _name("relevance", b"".join((JUDGE / name).read_bytes() for name in files))


def _name(kind: str, content: bytes) -> str:
    return f"{kind}-{hashlib.sha256(content).hexdigest()[:8]}"
