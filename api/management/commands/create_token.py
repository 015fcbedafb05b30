from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from api.tokens import create_token


class Command(BaseCommand):
    help = "Prints a new API token for USERNAME, who may be a pupil. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--name", default="Made by command")
        parser.add_argument("--revoke-all", action="store_true", help="revoke the user's tokens instead")

    def handle(self, *args: Any, username: str, name: str, revoke_all: bool, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(f"Nobody has the username {username}.") from None
        if revoke_all:
            self.stdout.write(f"Tokens revoked: {user.api_tokens.all().delete()[0]}")
        else:
            self.stdout.write(create_token(user, name[:80]))
