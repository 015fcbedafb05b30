import os
from importlib.util import find_spec

import pytest

# Set-up goes on without PyTorch when it cannot be fetched. In CI these tests then fail.
needs_torch = pytest.mark.skipif(not (find_spec("torch") or os.environ.get("CI")), reason="Install PyTorch.")
