"""Keeps what the models found in a text, so that another process need not find it again.

A note is the result of one costly step, such as encoding a sentence, under a digest of the step's input
and of this package. So it is right for any text in which that input recurs, and never for another.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial, wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")

KEY_BYTES = 16
LIBRARIES = ("onnxruntime", "spacy", "tokenizers", "numpy")


@dataclass(frozen=True)
class Codec(Generic[Found]):
    """Exact, so that a result is the same with notes and without."""

    pack: Callable[[Found], bytes]
    unpack: Callable[[bytes], Found]


JSON: Codec[Any] = Codec(lambda found: json.dumps(found).encode(), json.loads)


@dataclass(frozen=True)
class Notebook:
    earlier: Mapping[str, bytes] = field(default_factory=dict)
    between_steps: Callable[[], object] = lambda: None  # may itself score another text
    added: dict[str, bytes] = field(default_factory=dict)

    @contextmanager
    def in_use(self) -> Iterator["Notebook"]:
        """Scoring in this thread reads `earlier`, and writes to `added`."""
        token = _notebook.set(self)
        try:
            yield self
        finally:
            _notebook.reset(token)

    def recall(self, about: object, step: Callable[[], Found], codec: Codec[Found] = JSON) -> Found:
        """The `repr` of `about` must show all that the step depends on."""
        self.between_steps()
        key = _key(about)
        if key not in self.earlier and key not in self.added:
            self.added[key] = codec.pack(step())
        return codec.unpack(self.added[key] if key in self.added else self.earlier[key])


_notebook: ContextVar[Notebook | None] = ContextVar("notebook", default=None)


def noted(
    codec: Codec[Found], remembered: int
) -> Callable[[Callable[Arguments, Found]], Callable[Arguments, Found]]:
    """For a step that depends on its arguments alone, which their `repr` must show in full.

    The process also keeps the last `remembered` results itself.
    """

    def decorate(step: Callable[Arguments, Found]) -> Callable[Arguments, Found]:
        from_memory: Any = lru_cache(remembered)(step)

        @wraps(step)
        def from_notes(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Found:
            if (notebook := _notebook.get()) is None:
                return from_memory(*args, **kwargs)
            return notebook.recall(
                (step.__qualname__, args, kwargs), partial(from_memory, *args, **kwargs), codec
            )

        vars(from_notes).update(cache_info=from_memory.cache_info, cache_clear=from_memory.cache_clear)
        return from_notes

    return decorate


def _key(call: object) -> str:
    return hashlib.blake2b(repr(call).encode(), digest_size=KEY_BYTES, key=_edition()).hexdigest()


@cache
def _edition() -> bytes:
    """After an upgrade, no earlier note is found. The code names the downloaded models."""
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    package = Path(__file__).parent
    for path in sorted([*package.rglob("*.*"), package.with_name("documents") / "words.py"]):
        if path.is_file() and not {"lab", "__pycache__"} & set(path.relative_to(package.parent).parts):
            digest.update(path.read_bytes())
    return digest.digest()
