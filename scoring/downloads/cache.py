"""The model cache: a folder in it is either complete or absent."""

import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from scoring.errors import ModelUnavailable, ScoringError


def cache_dir() -> Path:
    if chosen := os.environ.get("DRAFTLIGHT_CACHE_DIR"):
        return Path(chosen).expanduser().resolve()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "draftlight"


@dataclass(frozen=True)
class CachedModel:
    folder_name: str
    description: str
    build: Callable[[Path], None]  # fills the empty folder that it is given
    doing: str = "Fetching"

    def path(self) -> Path:
        """The model's folder, fetched first if it is missing."""
        folder = cache_dir() / self.folder_name
        if not folder.is_dir():
            try:
                self._fetch(folder)
            except ScoringError:
                raise
            except Exception as error:  # each download client has errors of its own
                raise ModelUnavailable(
                    f"Could not fetch {self.description}: {str(error).strip() or repr(error)}\n"
                    "The first start needs the internet and about 5 GB of free disk. "
                    "Check both and start again; finished downloads are kept."
                ) from error
        return folder

    def _fetch(self, folder: Path) -> None:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if folder.is_dir():
                return
            print(f"{self.doing} {self.description} ...", file=sys.stderr, flush=True)
            partial = Path(f"{folder}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            self.build(partial)
            partial.rename(folder)
