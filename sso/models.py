from django.db import models
from django.utils import timezone

from accounts.models import User


class Provider(models.Model):
    """An OpenID Connect provider that the admin has set up."""

    name = models.CharField(max_length=40)
    issuer = models.CharField(max_length=255, unique=True)
    client_id = models.CharField(max_length=255)
    client_secret = models.CharField(max_length=500)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Identity(models.Model):
    """Who someone is at a provider. An address can pass to another person, so it is never the key."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    address = models.CharField(max_length=254, blank=True, help_text="For the admin to know it by.")
    password_digest = models.CharField(
        max_length=64, blank=True, help_text="Of the password that connected it. It ends with that password."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_identity")]

    def __str__(self) -> str:
        return self.address or self.subject


class ExpectedAddress(models.Model):
    """Whoever first signs in with this verified address gets the account. Then the row is gone."""

    user = models.ForeignKey(User, models.CASCADE, related_name="expected_addresses")
    address = models.CharField(max_length=254, unique=True)

    def __str__(self) -> str:
        return self.address
