"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="draftlight-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "DRAFTLIGHT_HTTPS"):
    os.environ.pop(_name, None)  # never a school's real services
os.environ.update(DRAFTLIGHT_DATA_DIR=_folder, DRAFTLIGHT_TIME_ZONE="UTC")

from draftlight.settings import *  # noqa: E402, F403
from draftlight.settings import DATABASES  # noqa: E402

# On disk, so that threads meet SQLite's real locking.
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
