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

    def get_table(self, exchange: str) -> Any:
        try:
            return super().get_table(exchange)
        except ValueError:  # the list of queues in control/, left empty by a full disk or a power cut
            return []

    def _queue_bind(self, exchange: str, *binding: Any) -> None:
        try:
            super()._queue_bind(exchange, *binding)
        except ValueError:  # the same; every process binds its queues again when it starts
            self._exchange_file(exchange).unlink(missing_ok=True)
            super()._queue_bind(exchange, *binding)


class Transport(filesystem.Transport):
    Channel = Channel
