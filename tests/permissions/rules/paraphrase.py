from classroom.assigning import assign
from classroom.work import open_work
from paraphrase import attempts, exercises
from tests.actions import finish_jobs
from tests.permissions.rules import MARKUP, STAFF, THE_CLASS, THE_PUPIL, THE_TEACHER

WORK_ROUTES = """
    practice_summary practise_sentence save_answer attempt sentence_feedback answer_history answer_version
"""
RULES = {
    THE_CLASS: "practise",
    THE_PUPIL: WORK_ROUTES,
    STAFF: "new_exercise passage_ticks suggested_terms",
    THE_TEACHER: "exercise edit_exercise sentence_trial correct_rating",
}


def arrange(school, ids):
    exercise = exercises.create_exercise(school.teacher, MARKUP, [f"Owls hunt. {MARKUP}"], MARKUP, [MARKUP])
    work, sentence = open_work(assign(exercise, school.group), school.pupil), exercise.sentences.get()
    for text in (f"{MARKUP} at first", f"{MARKUP} and more"):
        attempts.save_answer(work, sentence, text)
    ids["answer_version", "version_id"] = work.sentence_states.get().versions.get().pk
    attempt = attempts.attempt(work, sentence, MARKUP)
    finish_jobs()
    ids.update(exercise_id=exercise.pk, sentence_id=sentence.pk, attempt_id=attempt.pk)
    ids.update({(route, "work_id"): work.pk for route in WORK_ROUTES.split()})
    ids["practise", "assignment_id"] = work.assignment_id
