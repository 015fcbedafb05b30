from tests.permissions.rules import EVERYONE, SIGNED_IN, THE_ADMIN

RULES = {EVERYONE: "sso_start sso_return sso_connect", SIGNED_IN: "sso_done", THE_ADMIN: "sso_settings"}


def arrange(school, ids):
    ids.update(provider_id=1)  # there is none, so nothing is called
