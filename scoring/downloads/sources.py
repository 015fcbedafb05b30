"""Where models come from: Hugging Face, conda-forge and spaCy's own releases."""

import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from collections.abc import Sequence
from pathlib import Path

from scoring.downloads import pins

SPACY_VERSION = "3.8.0"
SPACY_RELEASES = "https://github.com/explosion/spacy-models/releases/download"
SILENCE_TIMEOUT_SECONDS = 60


def fetch_from_hub(repository: str, filenames: Sequence[str], folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    for filename in filenames:
        hf_hub_download(repository, filename, local_dir=folder, revision=pins.revision_of(repository))
        pins.verify(repository, filename, folder)


def fetch_spacy_pipeline(name: str, folder: Path) -> None:
    """Puts the pipeline's files (`config.cfg`, `vocab/` ...) directly into `folder`."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        unpacked = Path(scratch) / "unpacked"
        if not _unpack_from_conda(name, unpacked):
            _unpack_from_release(name, unpacked)
        pipeline = next(unpacked.glob(f"**/{name}/{name}-{SPACY_VERSION}"))
        shutil.copytree(pipeline, folder, dirs_exist_ok=True)


def download(url: str, target: Path) -> None:
    import ssl

    import certifi
    from tqdm import tqdm

    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())  # python.org's Python on a Mac has none of its own
    with (
        urllib.request.urlopen(url, timeout=SILENCE_TIMEOUT_SECONDS, context=trusted) as response,
        target.open("wb") as file,
    ):
        expected = int(response.headers.get("Content-Length") or 0)
        with tqdm.wrapattr(response, "read", total=expected or None, desc=target.name) as counted:
            shutil.copyfileobj(counted, file)
    if target.stat().st_size < expected:
        raise OSError(f"the connection broke off during {target.name}")


def _unpack_from_conda(name: str, prefix: Path) -> bool:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        return False
    options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]
    package = f"spacy-model-{name}={SPACY_VERSION}"
    command = [conda, "create", *options, "--prefix", str(prefix), package]
    return subprocess.run(command, stdout=sys.__stderr__, check=False).returncode == 0


def _unpack_from_release(name: str, prefix: Path) -> None:
    release = f"{name}-{SPACY_VERSION}"
    wheel = prefix.parent / f"{release}-py3-none-any.whl"
    download(f"{SPACY_RELEASES}/{release}/{wheel.name}", wheel)
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(prefix)


def fetch_and_export(repository: str, exporter: str, folder: Path) -> None:
    """`exporter` is the module that turns the published weights into ONNX."""
    fetch_from_hub(repository, ["config.json", "tokenizer.json", "model.safetensors"], folder)
    # A process of its own gives the memory back. With more threads, the weights would round differently.
    subprocess.run(
        [sys.executable, "-m", exporter, str(folder.resolve())],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        stdout=sys.__stderr__,
        check=True,
    )
