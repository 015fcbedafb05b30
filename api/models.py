from django.db import models

from accounts.models import User


class Token(models.Model):
    """Only the secret's hash is stored. Revoking a token deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    token_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField(null=True)

    def __str__(self) -> str:
        return self.name


class Allowance(models.Model):
    """A user's requests in the current minute. In the database, so that every web process shares it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    minute = models.BigIntegerField(default=0)
    requests = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.requests} requests"


class Receipt(models.Model):
    """What an idempotency key has already created."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key_hash = models.CharField(max_length=64)
    request_hash = models.CharField(max_length=64)
    created_id = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key_hash"], name="one_receipt_per_key")]

    def __str__(self) -> str:
        return f"receipt for {self.created_id}"
