"""What the judge's folder holds. Imports no model library."""

from pathlib import Path

from scoring.model_folders import Family

KIND = "relevance"
JUDGES = Family(
    "relevance judge", [KIND], "Reinstall Draftlight, or rebuild it with `manage train_relevance`."
)
SHIPPED_DIR = Path(__file__).parent / "shipped"
ARRAYS_FILE = "arrays.npz"
NETWORK_FILE = "sentences.onnx"
PROBE_FILE = "probe.npy"  # only with a second opinion
