from typing import Any

from django.core.management.base import BaseCommand

from dashboard.demo import create_demo


class Command(BaseCommand):
    help = "Adds the demo class if it is missing, and prints new passwords for its teacher and pupils."

    def handle(self, *args: Any, **options: Any) -> None:
        cards = create_demo()
        self.stdout.write(
            "\nThe demo class is made up. Sign in with one of these; each --demo sets new passwords."
        )
        for card in cards:
            self.stdout.write(
                f"  {card.user.role:<8} username: {card.user.username:<14} password: {card.password}"
            )
