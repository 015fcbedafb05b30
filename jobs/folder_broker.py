"""The broker when there is no Redis: Kombu's folder of messages, made safe for wake-ups."""

from queue import Empty
from typing import Any

from kombu.transport import filesystem

MOST_WAITING = 20  # on a machine without a worker, they would fill the disk


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **options: Any) -> None:  # type: ignore[override]
        if self._size(queue) < MOST_WAITING:
            super()._put(queue, payload, **options)

    def _get(self, queue: str) -> Any:  # type: ignore[override]
        try:
            return super()._get(queue)
        except ValueError:  # half written, or left empty by a full disk; it would end the worker
            raise Empty from None


class Transport(filesystem.Transport):
    Channel = Channel
