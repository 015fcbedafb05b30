"""Gives back what a worker's jobs have freed, between two of them."""

import ctypes
import gc
import time

EVERY_SECONDS = 5  # it takes about 10 ms
MANY_OBJECTS = 50_000

_trim_heap = getattr(ctypes.CDLL(None), "malloc_trim", None)  # only glibc has it, and needs it
_tidied_at = 0.0


def tidy_now_and_then() -> None:
    global _tidied_at
    if time.monotonic() - _tidied_at < EVERY_SECONDS:
        return
    if len(gc.get_objects()) > MANY_OBJECTS:
        gc.collect()
        gc.freeze()  # a model's tables stay, and looking through them would hold a check up for 0.25 s
    if _trim_heap:
        _trim_heap(0)
    _tidied_at = time.monotonic()
