from tests.permissions.rules import THE_ADMIN

RULES = {THE_ADMIN: "admin_tokens"}
