"""Lets a package offer many names while importing only those that are asked for.

The package lists them once, as ordinary imports under `if TYPE_CHECKING:`. Type checkers, editors and the
import contracts read that block as it stands, and `open_lazily` reads it to find a name on first use.
"""

import ast
import inspect
import sys
from importlib import import_module


def open_lazily(package_name: str) -> None:
    package = sys.modules[package_name]
    offered = _offered_names(inspect.getsource(package))

    def find(name: str) -> object:
        if name not in offered:
            raise AttributeError(f"module {package_name!r} has no attribute {name!r}")
        module, name_there = offered[name]
        return getattr(import_module(module), name_there)

    vars(package).update(
        __getattr__=find, __all__=sorted(offered), __dir__=lambda: sorted({*vars(package), *offered})
    )


def _offered_names(source: str) -> dict[str, tuple[str, str]]:
    return {
        name.asname or name.name: (line.module, name.name)
        for block in ast.parse(source).body
        if isinstance(block, ast.If) and ast.unparse(block.test) == "TYPE_CHECKING"
        for line in block.body
        if isinstance(line, ast.ImportFrom) and line.module
        for name in line.names
    }
