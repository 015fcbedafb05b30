from jobs import leases


def sweep() -> None:
    """Requeues what a dead worker held. It needs no broker."""
    leases.release_expired()
