"""A model version's files. The database holds them; a folder on each worker's disk is only a cache."""

import hashlib
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from jobs.models import ModelChunk, ModelFile, ModelVersion
from scoring import ModelUnavailable

CHUNK_BYTES = 2**20


def store(version: ModelVersion, paths: list[Path]) -> None:
    """Call it outside any transaction: one write for each chunk lets pupils' writes in between."""
    for path in paths:
        file = version.files.create(name=path.name, size=path.stat().st_size, sha256=_checksum(path))
        with path.open("rb") as source:
            for position, data in enumerate(iter(partial(source.read, CHUNK_BYTES), b"")):
                file.chunks.create(position=position, data=data)


def verify(version: ModelVersion) -> None:
    for file in _files_of(version):
        for _ in _checked_chunks(file):
            pass


def fetch(version: ModelVersion) -> Path:
    """The version's folder on this machine. A file that is missing or damaged there is written again."""
    cache = settings.DATA_DIR / "model-versions"
    folder = cache / version.name
    try:
        cache.mkdir(exist_ok=True)
        with FileLock(cache / ".lock"):
            _clear_removed(cache)
            folder.mkdir(exist_ok=True)
            for file in _files_of(version):
                path = folder / Path(file.name).name
                if not path.is_file() or _checksum(path) != file.sha256:
                    with path.open("wb") as target:
                        target.writelines(_checked_chunks(file))
    except OSError as error:
        raise ModelUnavailable(f"A worker could not write it to {folder}: {error.strerror}.") from error
    return folder


def _clear_removed(cache: Path) -> None:
    kept = set(ModelVersion.objects.values_list("name", flat=True))
    for folder in cache.iterdir():
        if folder.is_dir() and folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def _files_of(version: ModelVersion) -> list[ModelFile]:
    if not (files := list(version.files.all())):
        raise ModelUnavailable("Its files are missing.")
    return files


def _checked_chunks(file: ModelFile) -> Iterator[bytes]:
    """One query a chunk, since a database driver would fetch all of a query's rows at once."""
    digest = hashlib.sha256()
    for pk in list(file.chunks.order_by("position").values_list("pk", flat=True)):
        data = b"".join(ModelChunk.objects.filter(pk=pk).values_list("data", flat=True))
        digest.update(data)
        yield data
    if digest.hexdigest() != file.sha256:
        raise ModelUnavailable(f"Its file {file.name} is damaged.")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
