import uuid
from typing import Any

from django import forms

from accounts.fields import LineField
from classroom.errors import Refused
from sso import oidc
from sso.models import Provider

NAMES = {"google": "Google", "entra": "Microsoft", "other": "your school's account"}


class ProviderForm(forms.Form):
    preset = forms.ChoiceField(
        label="Provider",
        choices=[
            ("google", "Google Workspace"),
            ("entra", "Microsoft Entra"),
            ("other", "Another OpenID provider"),
        ],
    )
    where = LineField(
        label="Tenant or issuer",
        required=False,
        max_length=255,
        help_text="For Entra, the Directory (tenant) ID. For another, its issuer. Google needs none.",
    )
    client_id = LineField(label="Client ID", max_length=255)
    client_secret = LineField(
        max_length=500, widget=forms.PasswordInput({"autocomplete": "off"}, render_value=True)
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.provider = self._provider()
                oidc.check(self.provider)
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data

    def _provider(self) -> Provider:
        preset, issuer = self.cleaned_data["preset"], self.cleaned_data["where"]
        if preset == "google":
            issuer = oidc.GOOGLE_ISSUER
        elif preset == "entra":
            try:
                issuer = oidc.ENTRA_ISSUER.format(tenant=uuid.UUID(issuer))
            except ValueError as error:
                raise Refused(
                    "Give the Directory (tenant) ID from the app's Overview page in Entra."
                ) from error
        if not oidc.is_safe_address(issuer):
            raise Refused("The issuer must be an address that starts with https://.")
        secrets = {name: self.cleaned_data[name] for name in ("client_id", "client_secret")}
        known = Provider.objects.filter(issuer=issuer).values_list("pk", flat=True).first()
        return Provider(pk=known, name=NAMES[preset], issuer=issuer, **secrets)
