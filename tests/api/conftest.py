import pytest
from rest_framework.test import APIClient

from api.tokens import create_token


@pytest.fixture
def api_for():
    def with_token(user):
        client = APIClient(HTTP_AUTHORIZATION=f"Bearer {create_token(user, 'test')}")
        client.default_format = "json"
        return client

    return with_token
