"""An OpenID provider that we did not write, on loopback."""

import pytest
from oidc_provider_mock import User, run_server_in_thread

from sso.models import Provider

PEOPLE = [
    User(sub="zoe-1", claims={"email": "Zoe@school.test", "email_verified": True}),
    User(sub="zoe-2", claims={"email": "zoe@school.test", "email_verified": True}),
    User(sub="impostor", claims={"email": "zoe@school.test", "email_verified": False}),
]


@pytest.fixture
def provider(db, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # for the mock's own plain HTTP
    with run_server_in_thread(user_claims=PEOPLE, require_nonce=True) as server:
        issuer = f"http://127.0.0.1:{server.server_port}"
        yield Provider.objects.create(
            name="School", issuer=issuer, client_id="draftlight", client_secret="s3"
        )
