from api.tokens import create_token
from tests.permissions.rules import EVERYONE, MARKUP, SIGNED_IN, STAFF, THE_CLASS, THE_PUPIL, THE_TEACHER

RULES = {
    EVERYONE: "api_schema api_docs",
    SIGNED_IN: "api_classes api_assignments api_submissions api_attempts api_work api_hand_in",
    STAFF: "api_tokens api_prompts api_exercises",
    THE_TEACHER: "revoke_token api_prompt api_top_words api_exercise api_pupils",
    THE_TEACHER | THE_CLASS: "api_class api_assignment api_task",
    THE_TEACHER | THE_PUPIL: "api_submission api_submission_result api_attempt api_attempt_result",
}
# Pupils may read these, and not change them.
READ_ONLY_FOR_PUPILS = {"api_classes", "api_class", "api_assignments", "api_assignment"}


def arrange(school, ids):
    create_token(school.teacher, MARKUP)
    ids.update(token_id=school.teacher.api_tokens.get().pk)
