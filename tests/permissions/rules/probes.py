from tests.permissions.rules import EVERYONE

RULES = {EVERYONE: "liveness readiness"}
