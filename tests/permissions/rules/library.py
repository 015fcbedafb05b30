from tests.permissions.rules import STAFF

RULES = {STAFF: "library"}
