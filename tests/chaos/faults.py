"""Kills and freezes a set-up's own processes. The launcher restarts its parts, and this the servers."""

import threading
import time
from collections import Counter
from contextlib import suppress

import psutil

PARTS = {"web": "gunicorn", "worker": "celery", "scheduler": "sweep_jobs"}  # words of their command lines
WEIGHTS = {"web": 3, "worker": 3, "scheduler": 1, "Redis": 1, "PostgreSQL": 1.5}
SHARE_KILLED = 0.4
SHORT_FREEZE_SECONDS = (0.05, 1.5)
LONG_FREEZE_SECONDS, SHARE_LONG = (5.5, 8), 0.15  # longer than a lease, and than a browser waits


class Faults:
    def __init__(self, site, chance):
        self.site, self.chance = site, chance
        self.servers = {"Redis": site.redis, "PostgreSQL": site.postgres} if site.postgres else {}
        self.landed = Counter()  # by target, and "killed" or "frozen"
        self._mending = []
        self._held = set()  # servers and processes that are down or frozen

    def strike(self):
        """Whether it landed. What is down or frozen already cannot be hit."""
        targets = [*PARTS, *self.servers]
        [target] = self.chance.choices(targets, [WEIGHTS[one] for one in targets])
        kills, pick = self.chance.random() < SHARE_KILLED, self.chance.random()
        is_long = self.chance.random() < SHARE_LONG
        seconds = self.chance.uniform(*LONG_FREEZE_SECONDS if is_long else SHORT_FREEZE_SECONDS)
        server = self.servers.get(target)
        standing = [server] if server else self.site.processes(PARTS[target])
        standing = [one for one in standing if one not in self._held]
        if not standing:
            return False
        victim = standing[int(pick * len(standing))]
        try:
            stopped = _stop_server(server) if server else _stop([victim])
        except psutil.NoSuchProcess:
            return False
        if not stopped:
            return False
        self._held.add(victim)
        self.landed[target, "killed" if kills else "frozen"] += 1
        thread = threading.Thread(target=self._finish, args=(victim, server, stopped, kills, seconds))
        thread.start()
        self._mending.append(thread)
        return True

    def wait_until_over(self):
        for thread in self._mending:
            thread.join()

    def _finish(self, victim, server, stopped, kills, seconds):
        if not kills:
            time.sleep(seconds)
        for process in stopped:
            with suppress(psutil.NoSuchProcess):
                process.kill() if kills else process.resume()
        if kills and server:
            server.process.wait()
            while any(map(_is_alive, stopped)):  # PostgreSQL will not start beside them
                time.sleep(0.02)
            server.start()
        self._held.discard(victim)


def _stop_server(server):
    """The parent first, so that it starts no more children."""
    parent = psutil.Process(server.process.pid)
    return _stop([parent]) + _stop(parent.children(recursive=True))


def _stop(processes):
    stopped = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
            stopped.append(process)
    return stopped


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
