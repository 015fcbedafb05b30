"""Installs a CPU build of torch, which trains models but never serves them.

It is no dependency of the package, because PyPI's Linux build brings several GB of CUDA.
"""

import importlib
import importlib.util
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from scoring.errors import ModelUnavailable

TORCH_VERSION = "2.13.0"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
TRIED = Path(sys.prefix) / "draftlight-tried-torch"


def ensure_torch() -> None:
    if importlib.util.find_spec("torch"):
        return
    print("Installing a CPU build of PyTorch (about 200 MB) ...", file=sys.stderr, flush=True)
    cpu_build = f"torch=={TORCH_VERSION}+cpu"
    attempts = [[cpu_build, "--quiet"], [cpu_build, "--index-url", CPU_INDEX]]
    for arguments in attempts if sys.platform == "linux" else [[f"torch=={TORCH_VERSION}"]]:
        # The first attempt only asks whether pip's own configuration offers the build.
        errors = subprocess.DEVNULL if "--quiet" in arguments else None
        pip = [sys.executable, "-m", "pip", "install", *arguments]
        if subprocess.run(pip, stdout=sys.__stderr__, stderr=errors, check=False).returncode == 0:
            importlib.invalidate_caches()
            return
    raise ModelUnavailable(
        "Could not install PyTorch. Check the internet connection and start again, "
        f"or install it yourself: pip install torch=={TORCH_VERSION} --index-url {CPU_INDEX}"
    )


def offer_torch() -> None:
    """One try for each environment. The site runs without it, so no later start waits for the network."""
    with suppress(OSError):  # tried before, or the environment is not ours to change
        TRIED.touch(exist_ok=False)
        try:
            ensure_torch()
        except ModelUnavailable:
            print("Going on without PyTorch. Training a network will try again.", file=sys.stderr)
