import os
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from plumbing.forwarding import forward_old_paths, new_path
from plumbing.moved import MOVED_MODULES, MOVED_NAMES

ROOT = Path(__file__).parents[2]

forward_old_paths()


def python(*arguments, **environment):
    command, env = [sys.executable, *arguments], os.environ | environment
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def present_path(path):
    return present_path(moved) if (moved := new_path(path)) else path


@pytest.mark.parametrize("old", MOVED_MODULES)
def test_a_row_leads_to_a_file_and_leaves_no_stub(old):
    assert find_spec(old).origin == find_spec(present_path(old)).origin
    left_behind = ROOT.joinpath(*old.split("."))
    assert not left_behind.with_suffix(".py").exists() and not (left_behind / "__init__.py").exists()


@pytest.mark.parametrize("module", MOVED_NAMES)
def test_a_moved_name_is_found_in_its_old_module(module):
    assert [name for name in MOVED_NAMES[module] if not hasattr(import_module(module), name)] == []
    assert not hasattr(import_module(module), "never_was_there")


@pytest.mark.parametrize(
    "program",
    [
        "import scoring.files.tables, documents.tables as new; assert scoring.files.tables is new",
        "import documents.tables as new; from scoring.files import tables; assert tables is new",
        "import documents.tables; from scoring.files.tables import SEPARATORS",
        "import scoring.files.tables as old; assert old.__spec__.name == 'documents.tables'",
        "from scoring.relevance.methods.training import options; assert options.positive",
        "from scoring.paraphrase.evidence.spelling import Speller; assert Speller([]).correct([]) == []",
    ],
)
def test_an_old_program_gets_the_same_objects(program):
    done = python("-c", program)
    assert done.returncode == 0, done.stderr


def test_a_path_that_never_was_is_not_found():
    with pytest.raises(ModuleNotFoundError, match=r"scoring\.files\.nothing"):
        import_module("scoring.files.nothing")


def test_an_old_path_runs_as_a_program(tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "new.py").write_text("import sys; print(__name__, sys.argv[1])")
    (tmp_path / "shop" / "__init__.py").write_text(
        "from plumbing import forwarding, moved\n"
        "moved.MOVED_MODULES['shop.old'] = 'shop.new'\n"
        "forwarding.forward_old_paths()\n"
    )
    done = python("-m", "shop.old", "hello", PYTHONPATH=str(tmp_path))
    assert done.stdout == "__main__ hello\n", done.stderr
