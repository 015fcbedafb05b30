"""Makes the old paths in `plumbing.moved` import, as the very same modules and objects."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import resolve_name
from types import CodeType, ModuleType
from typing import Any

from plumbing.moved import MOVED_MODULES, MOVED_NAMES


def forward_old_paths() -> None:
    """Called by the `__init__.py` of each top-level package that has a row in the table."""
    if not any(isinstance(finder, _Forwarder) for finder in sys.meta_path):
        # First, or Python would find a moved package's files by itself and run them a second time.
        sys.meta_path.insert(0, _Forwarder())


def new_path(path: str) -> str | None:
    """The most exact row decides, so a module may leave a package that has itself moved."""
    moved = path
    while moved and moved not in MOVED_MODULES:
        moved = moved.rpartition(".")[0]
    return MOVED_MODULES[moved] + path.removeprefix(moved) if moved else None


class _Forwarder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if moved_to := new_path(name):
            real = find_spec(moved_to)
            if real is None:
                return None
            alias = ModuleSpec(name, _Alias(real), origin=real.origin)
            alias.submodule_search_locations = real.submodule_search_locations
            return alias
        if name in MOVED_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithMovedNames(name, spec.origin)
            return spec
        return None


class _Alias(Loader):
    def __init__(self, real: ModuleSpec) -> None:
        self.real = real

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.real.name)

    def get_code(self, _name: str) -> CodeType | None:
        """For `python -m old.path`."""
        loader: Any = self.real.loader
        return loader.get_code(self.real.name)


class _WithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        moved = MOVED_NAMES[self.name]

        def find(name: str) -> object:
            if name not in moved:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(moved[name] if ":" in moved[name] else f"{moved[name]}:{name}")

        vars(module)["__getattr__"] = find
        super().exec_module(module)
