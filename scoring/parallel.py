import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

MAX_THREADS = 4  # ONNX Runtime frees the interpreter, but the Python around it stops gaining here


def in_order(work: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
    """`map` over several cores. The first item runs alone, so the models load only once."""
    yield from map(work, items[:1])
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
    try:
        yield from pool.map(work, items[1:])
    finally:
        pool.shutdown(cancel_futures=True)
