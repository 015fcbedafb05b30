from classroom import marking
from essays import prompts
from tests.actions import checked, write
from tests.permissions.rules import MARKUP, STAFF, THE_CLASS, THE_PUPIL, THE_TEACHER
from tests.texts import DRIFTING_ESSAY, PROMPT

RULES = {
    THE_CLASS: "write",
    THE_PUPIL: """
        save_draft check_essay hand_in_essay essay_history draft_version past_submission essay_feedback
        object_to_highlight save_plan essay_hints ignore_hint
    """,
    STAFF: "new_prompt",
    THE_TEACHER: "prompt edit_prompt top_words edit_points prompt_trial rescore_essay correct_highlight",
}


def arrange(school, ids):
    prompts.edit_prompt(
        school.prompt, MARKUP, text=f"{PROMPT} {MARKUP}", added_words=[MARKUP], points=[MARKUP]
    )
    write(school.work, MARKUP)
    submission = checked(school.work, f"{DRIFTING_ESSAY} {MARKUP}")
    marking.add_comment(school.work, school.teacher, f"{submission.pk}-0", MARKUP, reusable=True)
    marking.set_mark(school.work, MARKUP, MARKUP)
    marking.release(school.work)
    version = school.work.draft.versions.first()
    ids.update(
        prompt_id=school.prompt.pk, submission_id=submission.pk, version_id=version.pk, index=0, start=0
    )
