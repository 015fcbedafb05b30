"""The real settings, on a data folder that is thrown away.

With DRAFTLIGHT_TEST_DATABASE=postgresql, the database is on a PostgreSQL server that starts here.
"""

import atexit
import os
import tempfile
from contextlib import ExitStack

from tests.services import Postgres, running

_cleanup = ExitStack()
atexit.register(_cleanup.close)
_folder = _cleanup.enter_context(
    tempfile.TemporaryDirectory(prefix="draftlight-tests-", ignore_cleanup_errors=True)
)
for _name in ("DATABASE_URL", "REDIS_URL", "DRAFTLIGHT_HTTPS", "DRAFTLIGHT_HOST"):
    os.environ.pop(_name, None)  # never a school's real services
os.environ.update(DRAFTLIGHT_DATA_DIR=_folder, DRAFTLIGHT_TIME_ZONE="UTC")
for _name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(_name, "1")  # beside other processes, more threads only spin
_on_postgresql = os.environ.pop("DRAFTLIGHT_TEST_DATABASE", "") == "postgresql"
if _on_postgresql:
    os.environ["DATABASE_URL"] = _cleanup.enter_context(running(Postgres)).url()

from draftlight.settings import *  # noqa: E402, F403
from draftlight.settings import DATABASES  # noqa: E402

if _on_postgresql:
    del os.environ["DATABASE_URL"]  # a process that a test starts gets the database that the test names
else:
    # On disk, so that threads meet SQLite's real locking.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
