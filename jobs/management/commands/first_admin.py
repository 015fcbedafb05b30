from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.links import first_admin_link


class Command(BaseCommand):
    help = "Prints the one-time link that creates the first admin account."

    def handle(self, *args: Any, **options: Any) -> None:
        link = first_admin_link()
        if link is None:
            raise CommandError("This site has an admin already.")
        self.stdout.write(f"Add this to the site's address, and open it. It works once:\n{link}")
