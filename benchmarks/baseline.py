"""Installs sentence-transformers, which the speed benchmarks compare with and nothing else needs."""

import subprocess
import sys
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from scoring.downloads.torch_setup import ensure_torch

PINS = Path(__file__).resolve().parents[1] / "requirements.txt"


def install_baseline() -> None:
    ensure_torch()  # first, or pip would bring the CUDA build
    if not find_spec("sentence_transformers"):
        pip = [sys.executable, "-m", "pip", "install", "--constraint", str(PINS), "sentence-transformers"]
        subprocess.run(pip, stdout=sys.stderr, check=True)
        invalidate_caches()
