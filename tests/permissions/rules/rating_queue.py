from tests.permissions.rules import STAFF, THE_TEACHER

RULES = {STAFF: "rating_queue", THE_TEACHER: "rate_answer"}
