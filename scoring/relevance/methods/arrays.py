"""Trained files: named arrays with a format version, and no pickle."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.errors import BadInput, ModelUnavailable

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "data"


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """Written, then renamed, so that a reader never meets half a file."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            np.savez_compressed(file, format_version=FORMAT_VERSION, **arrays)
        partial.replace(path)
    except OSError as error:
        raise BadInput(f"Could not write {path}: {error.strerror}. Check the folder and the disk.") from error


def load_arrays(path: Path, names: Sequence[str], mend: str) -> list[NDArray[Any]]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as saved:
            if saved["format_version"] != FORMAT_VERSION:
                raise ValueError(f"its format is version {saved['format_version']}, not {FORMAT_VERSION}")
            return [saved[name] for name in names]
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelUnavailable(f"Could not read {path}: {error}\n{mend}") from error
