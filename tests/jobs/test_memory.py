import subprocess
import sys

from tests.site import ROOT

SCRIPT = """
import gc, weakref
from jobs import memory

class Litter:
    def __init__(self):
        self.itself = self

gc.disable()
table, litter = [[] for _ in range(2 * memory.MANY_OBJECTS)], weakref.ref(Litter())
memory.tidy_now_and_then()
assert gc.get_freeze_count() > len(table) and litter() is None
"""


def test_collections_pass_over_what_a_job_has_loaded_but_not_over_its_litter():
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, check=True)
