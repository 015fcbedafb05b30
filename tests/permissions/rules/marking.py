from classroom.models import Rubric
from classroom.rubrics import services
from classroom.rubrics.grid import Criterion, Grid, Level
from tests.permissions.rules import MARKUP, SIGNED_IN, STAFF, THE_PUPIL, THE_TEACHER

RULES = {
    SIGNED_IN: "api_rubrics api_marks api_comments",
    STAFF: "rubrics new_rubric",
    THE_PUPIL: "answer_comment assess_self start_work note_paste",
    THE_TEACHER: "edit_rubric shelve_rubric choose_rubric shared_passages print_essay pupil_target",
}


def arrange(school, ids):
    grid = Grid(MARKUP, (Level(MARKUP, 1), Level("Secure", 2)), (Criterion(MARKUP, (MARKUP, MARKUP)),))
    services.attach(school.assignment, grid, services.save_rubric(school.teacher, grid))
    comment = school.work.comments.create(text=MARKUP, replies=[MARKUP], shared_at=school.assignment.opens_at)
    school.group.targets.create(pupil=school.pupil, text=MARKUP)
    ids.update(rubric_id=Rubric.objects.latest("id").pk, comment_id=comment.pk)
