import socket
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from jobs.heartbeats import alive
from jobs.models import Heartbeat


class Command(BaseCommand):
    help = "Fails unless a worker, or a scheduler, is alive on this machine."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("role", choices=Heartbeat.Role.values)

    def handle(self, *args: Any, **options: Any) -> None:
        if not alive(options["role"]).filter(host=socket.gethostname()).exists():
            raise CommandError(f"No {options['role']} is alive on this machine.")
