from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import Role, User
from classroom.errors import Refused
from dashboard import staff


class Command(BaseCommand):
    help = "Prints a one-time link with which an admin or a teacher sets a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            link = staff.reset_link(None, User.objects.get_by_natural_key(options["username"]))
        except User.DoesNotExist:
            admins = User.objects.filter(role=Role.ADMIN, is_active=True).values_list("username", flat=True)
            raise CommandError(f"Nobody has that username. Admins: {', '.join(admins) or 'none'}.") from None
        except Refused as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Add this to the site's address, and open it. It works once, for a day:\n{link}")
